// A hand-written pattern in an organism: chains of enzymes that bear these terms, in this order.
// An enzyme bears a term if it has that term or one below it. No enzyme is used twice in a chain.
:param organism => "isolate";
:param terms => ["GO:0016301", "GO:0016853", "GO:0016301"];
:param limit => 200; // optional
// From the organism's side, since a term has bearers in every organism.
MATCH (:Organism {id: $organism})-[:HAS_GENE]->(gene)-[:HAS_TERM]->(own)
WHERE gene.in_network OR size($terms) = 1
WITH own, collect(gene) AS genes
MATCH (own)-[:IS_A*0..]->(term) WHERE term.id IN $terms
UNWIND genes AS gene
WITH term.id AS id, collect(DISTINCT gene) AS genes
WITH collect({id: id, genes: genes}) AS borne
WITH [id IN $terms | coalesce([each IN borne WHERE each.id = id][0].genes, [])] AS bearers
UNWIND reduce(chains = [gene IN bearers[0] | [gene]], allowed IN bearers[1..] | COLLECT {
  UNWIND chains AS chain
  WITH chain, last(chain) AS gene
  MATCH (gene)-[:FEEDS]->(next) WHERE next IN allowed AND NOT next IN chain
  RETURN chain + next
}) AS chain
WITH chain, [gene IN chain | gene.id] AS genes ORDER BY genes LIMIT $limit
RETURN genes, [gene IN chain | gene.name] AS names, chain AS picture;
