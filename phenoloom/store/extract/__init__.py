"""What each analysis, the exports and the report read from the graph."""
