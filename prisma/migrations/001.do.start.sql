CREATE TYPE "UserRole" AS ENUM ('admin', 'recruiter', 'evaluator');

CREATE TYPE "RoundKind" AS ENUM ('documents', 'interviews');

CREATE TYPE "Outcome" AS ENUM ('model', 'mixed', 'extract', 'failed');

CREATE TYPE "FlagVerdict" AS ENUM ('confirmed', 'dismissed');

CREATE TYPE "RunStatus" AS ENUM ('running', 'paused', 'finished');

CREATE TYPE "AnnotationKind" AS ENUM ('dismissal', 'mark', 'correction', 'helpful', 'unhelpful');

CREATE TYPE "Choice" AS ENUM ('advance', 'hold', 'decline');

CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT,
    "role" "UserRole" NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,
    "active" BOOLEAN NOT NULL DEFAULT true,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Session" (
    "id" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Account" (
    "id" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "password" TEXT,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "scope" TEXT,
    "accessTokenExpiresAt" TIMESTAMPTZ(3),
    "refreshTokenExpiresAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Account_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Verification" (
    "id" TEXT NOT NULL,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Verification_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Invitation" (
    "tokenHash" TEXT NOT NULL,
    "userId" TEXT,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Invitation_pkey" PRIMARY KEY ("tokenHash")
);

CREATE TABLE "Throttle" (
    "key" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL,
    "resetsAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Throttle_pkey" PRIMARY KEY ("key")
);

CREATE TABLE "Company" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,

    CONSTRAINT "Company_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Cycle" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "blind" BOOLEAN NOT NULL DEFAULT true,
    "companies" TEXT[],
    "sample" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Cycle_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Role" (
    "id" UUID NOT NULL,
    "cycleId" UUID NOT NULL,
    "companyId" UUID NOT NULL,
    "title" TEXT NOT NULL,
    "openings" INTEGER,

    CONSTRAINT "Role_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Round" (
    "id" UUID NOT NULL,
    "cycleId" UUID NOT NULL,
    "kind" "RoundKind" NOT NULL,
    "dueOn" DATE,

    CONSTRAINT "Round_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "TalentModel" (
    "id" UUID NOT NULL,
    "cycleId" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "content" JSONB NOT NULL,
    "authorId" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "TalentModel_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Applicant" (
    "id" UUID NOT NULL,
    "cycleId" UUID NOT NULL,
    "roleId" UUID NOT NULL,
    "code" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "outcome" "Outcome",
    "talentModelId" UUID,
    "held" BOOLEAN NOT NULL DEFAULT false,
    "queuedRunId" UUID,
    "documentsDecision" "Choice",
    "interviewsDecision" "Choice",

    CONSTRAINT "Applicant_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Revision" (
    "id" UUID NOT NULL,
    "applicantId" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "answers" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Revision_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Flag" (
    "id" UUID NOT NULL,
    "applicantId" UUID NOT NULL,
    "kind" TEXT NOT NULL,
    "answer" INTEGER NOT NULL,
    "sentences" INTEGER[],
    "detail" TEXT,
    "verdict" "FlagVerdict",
    "judgeId" TEXT,

    CONSTRAINT "Flag_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Run" (
    "id" UUID NOT NULL,
    "cycleId" UUID NOT NULL,
    "talentModelId" UUID NOT NULL,
    "startedById" TEXT NOT NULL,
    "usesModel" BOOLEAN NOT NULL,
    "trial" BOOLEAN NOT NULL DEFAULT false,
    "approvesTrial" BOOLEAN NOT NULL DEFAULT false,
    "status" "RunStatus" NOT NULL DEFAULT 'running',
    "problem" TEXT,
    "total" INTEGER NOT NULL,
    "done" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "finishedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Result" (
    "id" UUID NOT NULL,
    "applicantId" UUID NOT NULL,
    "revisionId" UUID NOT NULL,
    "runId" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "analysis" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Result_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Call" (
    "applicantId" UUID NOT NULL,
    "key" TEXT NOT NULL,
    "revision" TEXT NOT NULL,
    "stage" TEXT NOT NULL,
    "attempt" INTEGER NOT NULL,
    "sample" INTEGER NOT NULL,
    "promptVersion" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "settings" JSONB NOT NULL,
    "input" JSONB NOT NULL,
    "outcome" TEXT NOT NULL,
    "reply" TEXT NOT NULL,
    "promptTokens" INTEGER NOT NULL,
    "cachedTokens" INTEGER,
    "outputTokens" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Call_pkey" PRIMARY KEY ("applicantId","key")
);

CREATE TABLE "SearchEntry" (
    "applicantId" UUID NOT NULL,
    "text" TEXT NOT NULL,
    "grams" INTEGER[],
    "indexed" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "SearchEntry_pkey" PRIMARY KEY ("applicantId")
);

CREATE TABLE "Scorecard" (
    "applicantId" UUID NOT NULL,
    "round" "RoundKind" NOT NULL,
    "readerId" TEXT NOT NULL,
    "cycleId" UUID NOT NULL,
    "assignedAt" TIMESTAMPTZ(3),
    "conflict" TEXT,
    "content" JSONB,
    "overall" INTEGER,
    "version" INTEGER NOT NULL DEFAULT 0,
    "sequence" INTEGER NOT NULL DEFAULT 0,
    "begun" BOOLEAN NOT NULL DEFAULT false,
    "writer" TEXT,
    "submittedAt" TIMESTAMPTZ(3),
    "amendedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Scorecard_pkey" PRIMARY KEY ("applicantId","round","readerId")
);

CREATE TABLE "Annotation" (
    "id" UUID NOT NULL,
    "revisionId" UUID NOT NULL,
    "resultId" UUID,
    "authorId" TEXT NOT NULL,
    "kind" "AnnotationKind" NOT NULL,
    "target" TEXT NOT NULL,
    "sentence" INTEGER,
    "text" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "retractedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Annotation_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Decision" (
    "id" UUID NOT NULL,
    "applicantId" UUID NOT NULL,
    "round" "RoundKind" NOT NULL,
    "choice" "Choice" NOT NULL,
    "reason" TEXT NOT NULL,
    "override" BOOLEAN NOT NULL,
    "authorId" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Decision_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Kit" (
    "applicantId" UUID NOT NULL,
    "day" DATE,
    "questions" JSONB NOT NULL,
    "version" INTEGER NOT NULL,

    CONSTRAINT "Kit_pkey" PRIMARY KEY ("applicantId")
);

CREATE TABLE "_CompanyToUser" (
    "A" UUID NOT NULL,
    "B" TEXT NOT NULL,

    CONSTRAINT "_CompanyToUser_AB_pkey" PRIMARY KEY ("A","B")
);

CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

CREATE UNIQUE INDEX "Session_token_key" ON "Session"("token");

CREATE INDEX "Session_userId_idx" ON "Session"("userId");

CREATE INDEX "Account_userId_idx" ON "Account"("userId");

CREATE INDEX "Verification_identifier_idx" ON "Verification"("identifier");

CREATE INDEX "Invitation_userId_idx" ON "Invitation"("userId");

CREATE UNIQUE INDEX "Company_name_key" ON "Company"("name");

CREATE UNIQUE INDEX "Role_cycleId_companyId_title_key" ON "Role"("cycleId", "companyId", "title");

CREATE UNIQUE INDEX "Round_cycleId_kind_key" ON "Round"("cycleId", "kind");

CREATE UNIQUE INDEX "TalentModel_cycleId_version_key" ON "TalentModel"("cycleId", "version");

CREATE INDEX "Applicant_roleId_position_idx" ON "Applicant"("roleId", "position");

CREATE INDEX "Applicant_cycleId_outcome_idx" ON "Applicant"("cycleId", "outcome");

CREATE INDEX "Applicant_cycleId_held_idx" ON "Applicant"("cycleId", "held");

CREATE INDEX "Applicant_cycleId_documentsDecision_position_idx" ON "Applicant"("cycleId", "documentsDecision", "position");

CREATE UNIQUE INDEX "Applicant_cycleId_code_key" ON "Applicant"("cycleId", "code");

CREATE UNIQUE INDEX "Applicant_cycleId_position_key" ON "Applicant"("cycleId", "position");

CREATE UNIQUE INDEX "Revision_applicantId_version_key" ON "Revision"("applicantId", "version");

CREATE INDEX "Flag_kind_idx" ON "Flag"("kind");

CREATE UNIQUE INDEX "Flag_applicantId_kind_answer_key" ON "Flag"("applicantId", "kind", "answer");

CREATE INDEX "Run_cycleId_createdAt_idx" ON "Run"("cycleId", "createdAt");

CREATE INDEX "Result_runId_createdAt_idx" ON "Result"("runId", "createdAt");

CREATE INDEX "Result_revisionId_idx" ON "Result"("revisionId");

CREATE UNIQUE INDEX "Result_applicantId_version_key" ON "Result"("applicantId", "version");

CREATE INDEX "SearchEntry_grams_idx" ON "SearchEntry" USING GIN ("grams");

CREATE INDEX "SearchEntry_indexed_idx" ON "SearchEntry"("indexed");

CREATE INDEX "Scorecard_readerId_cycleId_round_idx" ON "Scorecard"("readerId", "cycleId", "round");

CREATE INDEX "Scorecard_cycleId_round_overall_idx" ON "Scorecard"("cycleId", "round", "overall");

CREATE INDEX "Annotation_revisionId_idx" ON "Annotation"("revisionId");

CREATE INDEX "Decision_applicantId_round_createdAt_idx" ON "Decision"("applicantId", "round", "createdAt");

CREATE INDEX "Decision_override_idx" ON "Decision"("override");

CREATE INDEX "Kit_day_idx" ON "Kit"("day");

CREATE INDEX "_CompanyToUser_B_index" ON "_CompanyToUser"("B");

ALTER TABLE "Session" ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Account" ADD CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Invitation" ADD CONSTRAINT "Invitation_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Role" ADD CONSTRAINT "Role_cycleId_fkey" FOREIGN KEY ("cycleId") REFERENCES "Cycle"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Role" ADD CONSTRAINT "Role_companyId_fkey" FOREIGN KEY ("companyId") REFERENCES "Company"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "Round" ADD CONSTRAINT "Round_cycleId_fkey" FOREIGN KEY ("cycleId") REFERENCES "Cycle"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "TalentModel" ADD CONSTRAINT "TalentModel_cycleId_fkey" FOREIGN KEY ("cycleId") REFERENCES "Cycle"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "TalentModel" ADD CONSTRAINT "TalentModel_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

ALTER TABLE "Applicant" ADD CONSTRAINT "Applicant_cycleId_fkey" FOREIGN KEY ("cycleId") REFERENCES "Cycle"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Applicant" ADD CONSTRAINT "Applicant_roleId_fkey" FOREIGN KEY ("roleId") REFERENCES "Role"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "Revision" ADD CONSTRAINT "Revision_applicantId_fkey" FOREIGN KEY ("applicantId") REFERENCES "Applicant"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Flag" ADD CONSTRAINT "Flag_applicantId_fkey" FOREIGN KEY ("applicantId") REFERENCES "Applicant"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Flag" ADD CONSTRAINT "Flag_judgeId_fkey" FOREIGN KEY ("judgeId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

ALTER TABLE "Run" ADD CONSTRAINT "Run_cycleId_fkey" FOREIGN KEY ("cycleId") REFERENCES "Cycle"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Run" ADD CONSTRAINT "Run_talentModelId_fkey" FOREIGN KEY ("talentModelId") REFERENCES "TalentModel"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Run" ADD CONSTRAINT "Run_startedById_fkey" FOREIGN KEY ("startedById") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "Result" ADD CONSTRAINT "Result_applicantId_fkey" FOREIGN KEY ("applicantId") REFERENCES "Applicant"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Result" ADD CONSTRAINT "Result_revisionId_fkey" FOREIGN KEY ("revisionId") REFERENCES "Revision"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Result" ADD CONSTRAINT "Result_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Call" ADD CONSTRAINT "Call_applicantId_fkey" FOREIGN KEY ("applicantId") REFERENCES "Applicant"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "SearchEntry" ADD CONSTRAINT "SearchEntry_applicantId_fkey" FOREIGN KEY ("applicantId") REFERENCES "Applicant"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Scorecard" ADD CONSTRAINT "Scorecard_applicantId_fkey" FOREIGN KEY ("applicantId") REFERENCES "Applicant"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Scorecard" ADD CONSTRAINT "Scorecard_readerId_fkey" FOREIGN KEY ("readerId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "Annotation" ADD CONSTRAINT "Annotation_revisionId_fkey" FOREIGN KEY ("revisionId") REFERENCES "Revision"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Annotation" ADD CONSTRAINT "Annotation_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "Decision" ADD CONSTRAINT "Decision_applicantId_fkey" FOREIGN KEY ("applicantId") REFERENCES "Applicant"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Decision" ADD CONSTRAINT "Decision_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "Kit" ADD CONSTRAINT "Kit_applicantId_fkey" FOREIGN KEY ("applicantId") REFERENCES "Applicant"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "_CompanyToUser" ADD CONSTRAINT "_CompanyToUser_A_fkey" FOREIGN KEY ("A") REFERENCES "Company"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "_CompanyToUser" ADD CONSTRAINT "_CompanyToUser_B_fkey" FOREIGN KEY ("B") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Offsets, appeals and replay all rest on these rows never changing.
CREATE FUNCTION refuse_update() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
END $$;

CREATE TRIGGER append_only BEFORE UPDATE ON "Revision" EXECUTE FUNCTION refuse_update();
CREATE TRIGGER append_only BEFORE UPDATE ON "Result" EXECUTE FUNCTION refuse_update();
CREATE TRIGGER append_only BEFORE UPDATE ON "Decision" EXECUTE FUNCTION refuse_update();
CREATE TRIGGER append_only BEFORE UPDATE ON "Call" EXECUTE FUNCTION refuse_update();
CREATE TRIGGER append_only BEFORE UPDATE ON "TalentModel" EXECUTE FUNCTION refuse_update();
