// The history of reviews, newest first: of one finding, or of all.
// `current` marks a finding's latest. `ids` are its results: none, if their runs were deleted.
:param id => null; // optional
OPTIONAL MATCH (asked:Prediction|Module|ConservedModule|FeatureGroup|Pattern {id: $id})
MATCH (review:Review)
WHERE $id IS NULL OR review.finding = asked.finding AND EXISTS { (review)-[:REVIEWS]->(asked) }
WITH review ORDER BY review.at DESC
WITH review.finding AS finding, collect(review) AS history
UNWIND history AS review
// A pathway has a current review for each verdict that it has had.
WITH finding, review, review = [
  other IN history WHERE coalesce(other.of_verdict = review.of_verdict, true)
][0] AS current ORDER BY review.at DESC
RETURN left(toString(review.at), 19) AS at, review.verdict AS verdict, current,
       review.curator AS curator, review.note AS note,
       COLLECT { MATCH (review)-[:REVIEWS]->(result) RETURN result.id ORDER BY result.id } AS ids,
       finding;
