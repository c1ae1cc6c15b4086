"""The curator's side: queries, reviews, stored runs, exports and data frames."""
