ALTER TABLE "User" ADD COLUMN     "signOnOnly" BOOLEAN NOT NULL DEFAULT false;

CREATE TABLE "ImpactSnapshot" (
    "cycleId" UUID NOT NULL,
    "attributes" TEXT[],
    "tables" JSONB NOT NULL,
    "shown" JSONB NOT NULL,

    CONSTRAINT "ImpactSnapshot_pkey" PRIMARY KEY ("cycleId")
);

CREATE TABLE "ImpactRecord" (
    "applicantId" UUID NOT NULL,
    "kind" TEXT NOT NULL,
    "roleId" UUID NOT NULL,
    "selected" BOOLEAN NOT NULL,

    CONSTRAINT "ImpactRecord_pkey" PRIMARY KEY ("applicantId","kind")
);

CREATE TABLE "CompanyAlias" (
    "name" TEXT NOT NULL,
    "companyId" UUID NOT NULL,

    CONSTRAINT "CompanyAlias_pkey" PRIMARY KEY ("name")
);

ALTER TABLE "ImpactSnapshot" ADD CONSTRAINT "ImpactSnapshot_cycleId_fkey" FOREIGN KEY ("cycleId") REFERENCES "Cycle"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "ImpactRecord" ADD CONSTRAINT "ImpactRecord_applicantId_fkey" FOREIGN KEY ("applicantId") REFERENCES "Applicant"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "CompanyAlias" ADD CONSTRAINT "CompanyAlias_companyId_fkey" FOREIGN KEY ("companyId") REFERENCES "Company"("id") ON DELETE CASCADE ON UPDATE CASCADE;

UPDATE "User" SET "signOnOnly" = true WHERE id IN (SELECT "userId" FROM "Account" WHERE "providerId" = 'oidc');

-- A link ends if its person got a later one, or was given a role after it was issued, 14 days before it expires.
DELETE FROM "Invitation" i
WHERE EXISTS (SELECT FROM "Invitation" later WHERE later."userId" = i."userId" AND later."expiresAt" > i."expiresAt")
  OR EXISTS (
    SELECT FROM "AuditEvent"
    WHERE action = 'changed' AND subject = 'person' AND detail->>'personId' = i."userId" AND detail->>'role' IS NOT NULL
      AND at > i."expiresAt" - interval '336 hours'
  );
