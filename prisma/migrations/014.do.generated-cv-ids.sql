-- An applicant who was created from a CV alone took their id from its file name. Where that name held no id, a later file
-- of the same name must not match them.
UPDATE "Applicant" a SET "hasGeneratedId" = true
WHERE (code !~ '[0-9]' OR code ~* '(^|[^a-z])(cv|r[eé]sum[eé]|scan|img|doc|document|untitled)([^a-z]|$)|이력서|경력기술서|지원서|문서')
  AND EXISTS (SELECT FROM "Revision" WHERE "applicantId" = a.id AND version = 1 AND answers -> 0 ->> 'kind' = 'cv');
