-- Safe to run twice, since a server may be killed in the middle of it.

-- AlterTable
ALTER TABLE "PrivateLink" ALTER COLUMN "sealed" DROP NOT NULL;

-- CreateTable
CREATE TABLE IF NOT EXISTS "Browser" (
    "hash" TEXT NOT NULL,
    "learner" TEXT,
    "ending" TEXT,
    "since" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Browser_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE IF NOT EXISTS "Edit" (
    "attemptId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "job" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "content" BYTEA NOT NULL,
    "bytes" INTEGER NOT NULL,

    CONSTRAINT "Edit_pkey" PRIMARY KEY ("attemptId","seq"),
    CONSTRAINT "Edit_attemptId_fkey" FOREIGN KEY ("attemptId") REFERENCES "Attempt"("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX IF NOT EXISTS "Browser_learner_idx" ON "Browser"("learner");

-- CreateIndex
CREATE INDEX IF NOT EXISTS "Browser_ending_since_idx" ON "Browser"("ending", "since");

-- A skip no longer keeps an attempt from expiring early, but those that relied on it keep their files.
UPDATE "Attempt" SET "keptFrom" = CURRENT_TIMESTAMP AT TIME ZONE 'UTC'
WHERE "id" IN (SELECT "attemptId" FROM "StepProgress" WHERE "skipped");
