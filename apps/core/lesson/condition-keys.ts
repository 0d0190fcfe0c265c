/**
 * The condition keys that the emulator sets. One that ends in / or : is followed by a name, such as a tag's.
 * A test holds this list to the emulator's source and to docs/stacks.md.
 */
export const CONDITION_KEYS = Object.entries({
  aws: `CurrentTime EpochTime MultiFactorAuthPresent PrincipalAccount PrincipalArn PrincipalIsAWSService
    PrincipalOrgID PrincipalTag/ PrincipalType RequestedRegion RequestTag/ ResourceAccount ResourceTag/
    SecureTransport SourceIp TagKeys TokenIssueTime userid username ViaAWSService`,
  dynamodb: 'Attributes Select',
  ec2: `AssociatePublicIpAddress AvailabilityZone CreateAction EbsOptimized Encrypted ImageID
    InstanceMarketType InstanceMetadataTags InstanceProfile InstanceType MetadataHttpEndpoint
    MetadataHttpPutResponseHopLimit MetadataHttpTokens Owner Public Region Subnet Tenancy VolumeIops
    VolumeSize VolumeThroughput VolumeType Vpc`,
  elasticfilesystem: 'Encrypted',
  iam: 'AWSServiceName PassedToService PermissionsBoundary PolicyARN',
  kms: `BypassPolicyLockoutSafetyCheck CallerAccount EncryptionContext: EncryptionContextKeys KeyOrigin KeySpec
    KeyUsage MultiRegion RequestAlias ResourceAliases ScheduleKeyDeletionPendingWindowInDays ViaService`,
  lambda: 'CodeSigningConfigArn FunctionUrlAuthType Layer Principal SecurityGroupIds SubnetIds VpcIds',
  rds: `DatabaseClass DatabaseEngine DatabaseName ManageMasterUserPassword MultiAz PubliclyAccessible
    StorageEncrypted StorageSize`,
  s3: `delimiter ExistingObjectTag/ LocationConstraint max-keys prefix RequestObjectTag/ RequestObjectTagKeys
    ResourceAccount TlsVersion VersionId x-amz-acl x-amz-grant-full-control x-amz-grant-read
    x-amz-grant-read-acp x-amz-grant-write x-amz-grant-write-acp x-amz-object-ownership
    x-amz-server-side-encryption x-amz-server-side-encryption-aws-kms-key-id x-amz-storage-class`,
  secretsmanager: 'BlockPublicPolicy ForceDeleteWithoutRecovery Name RecoveryWindowInDays',
  sns: 'Endpoint Protocol',
  ssm: 'Overwrite Recursive',
  sts: 'ExternalId RoleSessionName',
}).flatMap(([service, names]) => names.split(/\s+/).map((name) => `${service}:${name}`));

const OF_ANY_SERVICE = /^[\w-]+:(ResourceTag\/.+|CreateAction)$/i;

/** IAM reads a key's name in any case. */
export function isSetKey(key: string): boolean {
  const asked = key.toLowerCase();
  const fits = (known: string): boolean => (/[/:]$/.test(known) ? asked.startsWith(known) : asked === known);
  return OF_ANY_SERVICE.test(key) || CONDITION_KEYS.some((known) => fits(known.toLowerCase()));
}
