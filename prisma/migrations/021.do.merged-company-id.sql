ALTER TABLE "CompanyAlias" ADD COLUMN "mergedCompanyId" UUID;
