-- Counter tables. A trigger on table X keeps "XCounter" equal to X's rows, grouped by the columns that both tables have.

-- Adds the statement's changes to the counters. A numeric column is summed, and the others form the group. It skips
-- counter rows that another transaction has locked, so writers never block each other.
CREATE FUNCTION update_counters() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  counter_table text = format('%I', TG_TABLE_NAME || 'Counter');
  group_columns text;
  sum_columns text;
  signed_sums text;
  total_sums text;
BEGIN
  SELECT string_agg(format('%I', attname), ', ' ORDER BY attnum) FILTER (WHERE NOT is_summed),
    string_agg(format(', %I', attname), '' ORDER BY attnum) FILTER (WHERE is_summed),
    string_agg(format(', sum(sign * %1$I) AS %1$I', attname), '' ORDER BY attnum) FILTER (WHERE is_summed),
    string_agg(format(', sum(%I)', attname), '' ORDER BY attnum) FILTER (WHERE is_summed)
  INTO group_columns, sum_columns, signed_sums, total_sums
  FROM pg_attribute, LATERAL (SELECT atttypid = 'numeric'::regtype AS is_summed) kind
  WHERE attrelid = counter_table::regclass AND attnum > 0 AND NOT attisdropped AND attname NOT IN ('id', 'groupHash', 'count');

  EXECUTE format($sql$
    WITH deltas AS (
      SELECT encode(substr(sha256(convert_to(ROW(%2$s)::text, 'UTF8')), 1, 16), 'hex')::uuid AS "groupHash", %2$s, sum(sign) AS count %4$s
      FROM (%6$s) signed GROUP BY %2$s
    ), changes AS (
      SELECT * FROM deltas WHERE 0 <> ANY(ARRAY[count %3$s])
    ), merged AS (
      DELETE FROM %1$s WHERE id = ANY(ARRAY(
        SELECT id FROM %1$s WHERE "groupHash" = ANY(ARRAY(SELECT "groupHash" FROM changes)) FOR UPDATE SKIP LOCKED
      )) RETURNING "groupHash", %2$s, count %3$s
    )
    INSERT INTO %1$s (id, "groupHash", %2$s, count %3$s)
    SELECT gen_random_uuid(), "groupHash", %2$s, sum(count) %5$s FROM (TABLE changes UNION ALL TABLE merged) parts
    GROUP BY "groupHash", %2$s HAVING 0 <> ANY(ARRAY[sum(count) %5$s])$sql$,
    counter_table, group_columns, sum_columns, signed_sums, total_sums,
    concat_ws(' UNION ALL ',
      CASE WHEN TG_OP <> 'DELETE' THEN 'SELECT 1 AS sign, * FROM new_rows' END,
      CASE WHEN TG_OP <> 'INSERT' THEN 'SELECT -1 AS sign, * FROM old_rows' END));
  RETURN NULL;
END $$;

CREATE TRIGGER count_inserted AFTER INSERT ON "Applicant" REFERENCING NEW TABLE AS new_rows
  EXECUTE FUNCTION update_counters();
CREATE TRIGGER count_updated AFTER UPDATE ON "Applicant" REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows
  EXECUTE FUNCTION update_counters();
CREATE TRIGGER count_deleted AFTER DELETE ON "Applicant" REFERENCING OLD TABLE AS old_rows
  EXECUTE FUNCTION update_counters();

CREATE TRIGGER count_inserted AFTER INSERT ON "RoundEntry" REFERENCING NEW TABLE AS new_rows
  EXECUTE FUNCTION update_counters();
CREATE TRIGGER count_updated AFTER UPDATE ON "RoundEntry" REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows
  EXECUTE FUNCTION update_counters();
CREATE TRIGGER count_deleted AFTER DELETE ON "RoundEntry" REFERENCING OLD TABLE AS old_rows
  EXECUTE FUNCTION update_counters();

CREATE TRIGGER count_inserted AFTER INSERT ON "Assignment" REFERENCING NEW TABLE AS new_rows
  EXECUTE FUNCTION update_counters();
CREATE TRIGGER count_updated AFTER UPDATE ON "Assignment" REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows
  EXECUTE FUNCTION update_counters();
CREATE TRIGGER count_deleted AFTER DELETE ON "Assignment" REFERENCING OLD TABLE AS old_rows
  EXECUTE FUNCTION update_counters();
