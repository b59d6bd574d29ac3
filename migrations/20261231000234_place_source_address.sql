-- A validator means something only to the server that gave it.
alter table place_sources add column url text not null;
