-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateTable
CREATE TABLE "LessonVersion" (
    "hash" TEXT NOT NULL,
    "slug" TEXT NOT NULL,
    "bundle" BYTEA NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "LessonVersion_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "Attempt" (
    "id" TEXT NOT NULL,
    "learner" TEXT NOT NULL,
    "slug" TEXT NOT NULL,
    "lessonHash" TEXT NOT NULL,
    "stepId" TEXT,
    "entered" BOOLEAN NOT NULL DEFAULT false,
    "facts" JSONB NOT NULL DEFAULT '{}',
    "status" TEXT NOT NULL,
    "failure" TEXT,
    "notice" TEXT,
    "sandboxId" TEXT,
    "cloudId" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,
    "finishedAt" TIMESTAMP(3),

    CONSTRAINT "Attempt_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "StepProgress" (
    "attemptId" TEXT NOT NULL,
    "stepId" TEXT NOT NULL,
    "passedAt" TIMESTAMP(3),
    "ahead" BOOLEAN NOT NULL DEFAULT false,
    "hints" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "replies" JSONB NOT NULL DEFAULT '{}',

    CONSTRAINT "StepProgress_pkey" PRIMARY KEY ("attemptId","stepId")
);

-- CreateTable
CREATE TABLE "Snapshot" (
    "id" SERIAL NOT NULL,
    "attemptId" TEXT NOT NULL,
    "stepId" TEXT,
    "stepStart" BOOLEAN NOT NULL,
    "manifest" JSONB NOT NULL,
    "files" BYTEA NOT NULL,
    "cloud" BYTEA,
    "earlierFiles" BYTEA,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Snapshot_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Attempt_learner_slug_idx" ON "Attempt"("learner", "slug");

-- CreateIndex
CREATE INDEX "Attempt_status_idx" ON "Attempt"("status");

-- CreateIndex
CREATE INDEX "Snapshot_attemptId_idx" ON "Snapshot"("attemptId");

-- AddForeignKey
ALTER TABLE "Attempt" ADD CONSTRAINT "Attempt_lessonHash_fkey" FOREIGN KEY ("lessonHash") REFERENCES "LessonVersion"("hash") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "StepProgress" ADD CONSTRAINT "StepProgress_attemptId_fkey" FOREIGN KEY ("attemptId") REFERENCES "Attempt"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Snapshot" ADD CONSTRAINT "Snapshot_attemptId_fkey" FOREIGN KEY ("attemptId") REFERENCES "Attempt"("id") ON DELETE CASCADE ON UPDATE CASCADE;
