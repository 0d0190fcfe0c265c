ALTER TABLE "Attempt"
  ADD COLUMN "version" INTEGER NOT NULL DEFAULT 0,
  ADD COLUMN "damage" TEXT[] DEFAULT ARRAY[]::TEXT[],
  ADD COLUMN "chosenAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP;
UPDATE "Attempt" SET "chosenAt" = "createdAt";

ALTER TABLE "Member" ADD COLUMN "dismissed" TEXT[] DEFAULT ARRAY[]::TEXT[];
UPDATE "Member" SET "dismissed" = ARRAY(
  SELECT "id" FROM "Message"
  WHERE "classId" = "Member"."classId" AND COALESCE("memberId", "Member"."id") = "Member"."id" AND "sentAt" <= "readUpTo"
  ORDER BY "sentAt"
);
