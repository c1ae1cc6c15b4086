// The findings that nobody has reviewed, from one run or from the latest of each analysis.
// `kind` is group, class, module, conserved, pathway, enzyme, link, hole or pattern. Links,
// patterns and a conserved module's instances are listed only when `kind` asks for them.
:param run => null; // optional
:param kind => null; // optional
:param limit => 200; // optional
MATCH (run:Run) WHERE $run IS NULL OR run.id = $run
WITH run ORDER BY run.finished
WITH [run.analysis, run.organism, run.trait, run.dataset] AS subject, last(collect(run)) AS run
MATCH (run)-[:FOUND]->(result)
WITH run, result, CASE
  WHEN result:Prediction THEN result.kind
  WHEN result:FeatureGroup THEN 'group'
  WHEN result:ConservedModule THEN 'conserved'
  WHEN result:Module THEN 'module'
  WHEN result:Pattern THEN 'pattern'
END AS kind
WHERE coalesce(kind = $kind, NOT (
        kind IN ['link', 'pattern'] OR kind = 'module' AND run.analysis = 'conserve'))
  AND result.finding IS NOT NULL AND coalesce(result.significant, true)
  AND NOT EXISTS { (result)<-[:REVIEWS]-() }
WITH result, kind ORDER BY run.finished DESC, toInteger(split(result.id, '/')[1]) LIMIT $limit
RETURN result.id AS id, kind, result.organism AS organism, result.pathway AS pathway,
       result.gene AS gene, result.confidence AS confidence, result.p_value AS p_value,
       result.name AS name, result.verdict AS verdict;
