// Accept or reject a finding. This one writes: the review joins the finding's history.
// `verdict` is accepted or rejected. With any other, or with no curator, nothing is written.
:param id => "holes-5/1";
:param verdict => "accepted";
:param curator => "your name";
:param note => ""; // optional
MATCH (result:Prediction|Module|ConservedModule|FeatureGroup|Pattern {id: $id})
WHERE $verdict IN ['accepted', 'rejected'] AND trim($curator) <> ''
CREATE (review:Review {id: randomUUID(), finding: result.finding, verdict: $verdict,
                       of_verdict: result.verdict, curator: $curator, note: $note, at: datetime()})
WITH result, review
MATCH (same:Prediction|Module|ConservedModule|FeatureGroup|Pattern {finding: result.finding})
WHERE result.verdict IS NULL OR same.verdict = result.verdict
CREATE picture = (review)-[:REVIEWS]->(same)
RETURN result.id AS id, review.verdict AS verdict, review.curator AS curator,
       result.name AS name, collect(picture) AS picture;
