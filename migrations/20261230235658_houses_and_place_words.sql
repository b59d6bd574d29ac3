-- An import is one transaction now, and writes each place once.
alter table places drop column import_id, drop column row_count;
-- The publisher's file that lists the place, if `oprit places update` fetched it.
alter table places add column source text;

-- One row a street, since a row for each of five million houses would take ten times the room.
create table street_houses (
  street_id text primary key references places on delete cascade,
  houses text not null
);

-- The version of each publisher's file that was imported last.
create table place_sources (
  name text primary key,
  validator text,
  sha256 text not null,
  -- A validator means something only to the server that gave it.
  url text not null
);

-- Trigrams made every "-straat" a candidate for every other. This index holds whole words, and beside them
-- the sort of place and its cell of about 11 by 9 km, so that a look-up reads only the rows that it wants.
drop function similar_places;
drop index places_search_text;

create function place_terms(search_text text, kind text, latitude double precision, longitude double precision)
returns tsvector language sql immutable parallel safe
return array_to_tsvector(array_remove(string_to_array(search_text, ' '), '') || array[
  case when kind = 'street' then '#street' when kind in ('town', 'postcode') then '#area' else '#other' end,
  '@' || floor(latitude * 10)::integer::text || '/' || floor(longitude * 8)::integer::text
]);

create index places_by_terms on places using gin (place_terms(search_text, kind, latitude, longitude))
with (fastupdate = off);

-- Tries each query in turn, until it has as many places as are wanted.
create function places_with_terms(
  queries tsquery[],
  south double precision, north double precision, west double precision, east double precision,
  wanted integer
) returns setof places
language plpgsql stable
set enable_seqscan = off
set plan_cache_mode = force_generic_plan
as $$
declare
  terms tsquery;
  given integer;
begin
  foreach terms in array queries loop
    return query
      select * from places
      where place_terms(search_text, kind, latitude, longitude) @@ terms
        and latitude between south and north and longitude between west and east
      order by importance desc, length(search_text), id
      limit wanted;
    get diagnostics given = row_count;
    wanted := wanted - given;
    exit when wanted = 0;
  end loop;
end
$$;

-- What would take a pass over all places, worked out once for each import and not in each server.
create table places_summary (
  only_row boolean primary key default true check (only_row),
  -- Every search word, in byte order, with a space between them.
  words text not null,
  -- The streets of each municipality in each postcode: their count, middle and bounds.
  street_areas jsonb not null
);

create function summarise_places() returns void language sql as $$
  delete from places_summary;
  insert into places_summary (words, street_areas)
  select
    (
      select coalesce(string_agg(word, ' ' order by word), '')
      from (
        select distinct word collate "C" as word from places, string_to_table(search_text, ' ') word
        where kind not in ('town', 'postcode')
      ) words
    ),
    (
      select coalesce(jsonb_agg(area order by postcode, streets desc, municipality), '[]')
      from (
        select postcode, municipality, count(*) as streets,
          round(avg(latitude)::numeric, 4) as latitude, round(avg(longitude)::numeric, 4) as longitude,
          min(latitude) as south, max(latitude) as north, min(longitude) as west, max(longitude) as east
        from places where kind = 'street' and postcode is not null and municipality is not null
        group by postcode, municipality
      ) area
    );
$$;

select summarise_places() from places_revision;
