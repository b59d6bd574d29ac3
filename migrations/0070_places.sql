create extension if not exists pg_trgm;

create table places (
  id text primary key,
  kind text not null,
  names jsonb not null,
  aliases jsonb not null,
  latitude double precision not null,
  longitude double precision not null,
  importance double precision not null,
  postcode text,
  municipality jsonb,
  search_text text not null,
  -- The point is the mean of this many rows of the import that last wrote it.
  row_count integer not null,
  import_id text not null
);

create index places_search_text on places using gin (search_text gin_trgm_ops) with (fastupdate = off);
create index places_not_streets on places (kind) where kind <> 'street';

create table station_boardings (
  name text primary key,
  station_id text not null,
  weekday_boardings integer not null
);

-- One row, which each import changes, so that caches and the search index can tell that they are behind.
create table places_revision (
  only_row boolean primary key default true check (only_row),
  revision text not null
);

-- Loads pg_trgm, without which only a superuser may name its setting below.
select similarity('', '');

-- The default threshold of 0.6 misses most short words with a typo.
create function similar_places(
  words text, joined text,
  south double precision, north double precision, west double precision, east double precision,
  wanted integer
) returns setof places
language plpgsql stable
set pg_trgm.word_similarity_threshold = 0.42
set enable_seqscan = off
as $$
begin
  return query
    select * from places
    where words <% search_text
      and latitude between south and north and longitude between west and east
    order by
      word_similarity(words, search_text) + word_similarity(joined, search_text) / 2 + importance / 5 desc,
      length(search_text), id
    limit wanted;
end
$$;
