"""Mining, predicting and mending the pathways of the graph's organisms."""
