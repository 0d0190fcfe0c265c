-- CreateTable
CREATE TABLE IF NOT EXISTS "ServedDay" (
    "day" DATE NOT NULL,

    CONSTRAINT "ServedDay_pkey" PRIMARY KEY ("day")
);

-- Earlier releases kept no such record, but a server ran on each day that an attempt was used.
INSERT INTO "ServedDay"
SELECT "createdAt"::date FROM "Attempt" UNION SELECT "updatedAt"::date FROM "Attempt"
ON CONFLICT DO NOTHING;
