-- These words now count as others, under which places that were imported before must be filed too.
-- A set phrase is recognised in the name's letters run together, which are stored beside its words.
with synonyms (pattern, word) as (
  values
    ('\m(bains|zeedijk)\M|aanzee|surmer|ammeer', 'beach'),
    ('\m(shoppingcenter|shoppingcentrum|winkelcentrum|einkaufszentrum|mall)\M|centrecommercial', 'shopping'),
    ('\m(bureau|kantoor|buro|buero)\M', 'office'),
    ('\m(werk|travail|boulot|arbeit)\M', 'work'),
    ('\mln\M', 'avenue')
), missing as (
  select id, string_agg(word, ' ' order by word) as words
  from places join synonyms on search_text ~ pattern and word <> all (string_to_array(search_text, ' '))
  group by id
)
update places set search_text = search_text || ' ' || missing.words from missing where missing.id = places.id;

select summarise_places() from places_revision;
-- Makes Meilisearch's index follow.
update places_revision set revision = gen_random_uuid();
