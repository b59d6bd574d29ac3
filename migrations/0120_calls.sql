CREATE TABLE mcp_calls (
  id bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
  at timestamptz NOT NULL,
  tool text NOT NULL,
  arguments jsonb NOT NULL,
  understood jsonb NOT NULL,
  result_count integer,
  error_code text,
  duration_ms real NOT NULL,
  client text,
  protocol text
);
CREATE INDEX ON mcp_calls (at);
