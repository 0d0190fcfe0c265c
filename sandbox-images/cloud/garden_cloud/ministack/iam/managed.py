"""The AWS-managed policies that projects often attach, beyond MiniStack's own.

Each allows about what the real one does, on every resource, without its conditions.
"""

import json
from typing import Any

_LOG = "logs:CreateLogGroup,CreateLogStream,PutLogEvents"
_PULL = "ecr:GetAuthorizationToken,BatchCheckLayerAvailability,GetDownloadUrlForLayer,BatchGetImage"
_ECR_READ = f"{_PULL},GetRepositoryPolicy,GetLifecyclePolicy,Describe*,List*"
_INTERFACES = "ec2:CreateNetworkInterface,DeleteNetworkInterface,AssignPrivateIpAddresses,UnassignPrivateIpAddresses"
_VOLUMES = "ec2:Describe*,CreateVolume,DeleteVolume,AttachVolume,DetachVolume,ModifyVolume,CreateSnapshot,CreateTags"
_TARGETS = "elasticloadbalancing:Describe*,RegisterTargets,DeregisterTargets"
_NETWORK = " ".join(f"ec2:*{kind}*" for kind in ("Vpc", "Subnet", "Route", "Gateway", "Network", "SecurityGroup"))
_VPC = f"{_NETWORK} ec2:*Address*,*DhcpOptions,*FlowLogs,Describe*,CreateTags,DeleteTags"
_DATABASES = "rds:* dynamodb:* elasticache:* cloudwatch:* ec2:Describe*"
_VIEWED = "autoscaling cloudfront cloudwatch dynamodb ec2 ecr ecs eks elasticloadbalancing iam lambda logs rds route53"

# By path and name: services, each with its actions.
_ALLOWED = {
    "AWSAppMeshEnvoyAccess": "appmesh:StreamAggregatedResources",
    "AWSCertificateManagerFullAccess": "acm:*",
    "AWSCertificateManagerReadOnly": "acm:Describe*,Get*,List*",
    "AWSCloudTrail_FullAccess": "cloudtrail:*",
    "AWSCloudTrail_ReadOnlyAccess": "cloudtrail:Describe*,Get*,List*,LookupEvents",
    "AWSCodeBuildAdminAccess": "codebuild:*",
    "AWSCodeBuildDeveloperAccess": "codebuild:BatchGet*,List*,StartBuild,StopBuild",
    "AWSCodeDeployFullAccess": "codedeploy:*",
    "AWSCodeDeployRoleForECS": f"ecs:DescribeServices,*TaskSet {_TARGETS},ModifyListener,ModifyRule",
    "AWSCodePipeline_FullAccess": "codepipeline:*",
    "AWSKeyManagementServicePowerUser": "kms:CreateAlias,CreateKey,DeleteAlias,Describe*,Get*,List*,*agResource",
    "AWSLambdaExecute": "logs:* s3:GetObject,PutObject",
    "AWSLambdaInvocation-DynamoDB": "lambda:InvokeFunction dynamodb:DescribeStream,GetRecords,GetShardIterator",
    "AWSLambda_FullAccess": "lambda:* iam:Get*,List*,PassRole logs:Describe* ec2:Describe* kms:ListAliases",
    "AWSLambda_ReadOnlyAccess": "lambda:Get*,List* iam:Get*,List* logs:Describe* ec2:Describe*",
    "AWSStepFunctionsFullAccess": "states:*",
    "AWSStepFunctionsReadOnlyAccess": "states:Describe*,Get*,List*,ValidateStateMachineDefinition",
    "AWSSupportAccess": "support:*",
    "AWSWAFFullAccess": "waf:* wafv2:* waf-regional:*",
    "AWSXrayFullAccess": "xray:*",
    "AWSXrayWriteOnlyAccess": "xray:PutTraceSegments,PutTelemetryRecords,GetSampling*",
    "AmazonAPIGatewayAdministrator": "apigateway:*",
    "AmazonAPIGatewayInvokeFullAccess": "execute-api:Invoke,ManageConnections",
    "AmazonAthenaFullAccess": "athena:* glue:*",
    "AmazonBedrockFullAccess": "bedrock:*",
    "AmazonCognitoPowerUser": "cognito-identity:* cognito-idp:* cognito-sync:*",
    "AmazonDynamoDBFullAccess_v2": "dynamodb:* dax:* application-autoscaling:*",
    "AmazonDynamoDBReadOnlyAccess": "dynamodb:BatchGetItem,Describe*,Get*,List*,Query,Scan,PartiQLSelect",
    "AmazonEC2ContainerRegistryFullAccess": "ecr:*",
    "AmazonEC2ContainerRegistryPowerUser": f"{_ECR_READ},*LayerUpload,UploadLayerPart,PutImage",
    "AmazonEC2ContainerRegistryPullOnly": f"{_PULL},BatchImportUpstreamImage",
    "AmazonEC2ContainerRegistryReadOnly": _ECR_READ,
    "AmazonECS_FullAccess": "ecs:* application-autoscaling:* ec2:Describe* iam:List*,PassRole logs:Describe*",
    "AmazonEKSBlockStoragePolicy": _VOLUMES,
    "AmazonEKSComputePolicy": "ec2:CreateFleet,CreateLaunchTemplate,CreateTags,RunInstances",
    "AmazonEKSFargatePodExecutionRolePolicy": _PULL,
    "AmazonEKSLoadBalancingPolicy": "elasticloadbalancing:* ec2:*SecurityGroup*,CreateTags",
    "AmazonEKSNetworkingPolicy": f"{_INTERFACES},AttachNetworkInterface,DetachNetworkInterface,CreateTags",
    "AmazonEKSVPCResourceController": f"{_INTERFACES},AttachNetworkInterface,DetachNetworkInterface",
    "AmazonEKSWorkerNodeMinimalPolicy": "eks-auth:AssumeRoleForPodIdentity",
    "AmazonElastiCacheFullAccess": "elasticache:* ec2:Describe*",
    "AmazonElasticFileSystemClientFullAccess": "elasticfilesystem:Client*,DescribeMountTargets",
    "AmazonElasticFileSystemClientReadWriteAccess": "elasticfilesystem:ClientMount,ClientWrite,DescribeMountTargets",
    "AmazonElasticFileSystemFullAccess": f"elasticfilesystem:* {_INTERFACES},Describe*",
    "AmazonEventBridgeFullAccess": "events:* schemas:* scheduler:* pipes:* iam:PassRole",
    "AmazonEventBridgeReadOnlyAccess": "events:Describe*,List*,TestEventPattern scheduler:Get*,List*",
    "AmazonEventBridgeSchedulerFullAccess": "scheduler:* iam:PassRole",
    "AmazonKinesisFirehoseFullAccess": "firehose:*",
    "AmazonKinesisFullAccess": "kinesis:*",
    "AmazonKinesisReadOnlyAccess": "kinesis:Describe*,Get*,List*",
    "AmazonPrometheusRemoteWriteAccess": "aps:RemoteWrite",
    "AmazonRDSDataFullAccess": "rds-data:* secretsmanager:GetSecretValue",
    "AmazonRDSFullAccess": "rds:* ec2:Describe* application-autoscaling:* iam:CreateServiceLinkedRole",
    "AmazonRDSReadOnlyAccess": "rds:Describe*,ListTagsForResource ec2:Describe*",
    "AmazonRoute53FullAccess": "route53:* route53domains:* ec2:DescribeVpcs,DescribeRegions",
    "AmazonRoute53ReadOnlyAccess": "route53:Get*,List*,TestDNSAnswer",
    "AmazonSESFullAccess": "ses:*",
    "AmazonSNSReadOnlyAccess": "sns:Get*,List*",
    "AmazonSQSReadOnlyAccess": "sqs:GetQueueAttributes,GetQueueUrl,List*",
    "AmazonSSMDirectoryServiceAccess": "ds:CreateComputer,DescribeDirectories",
    "AmazonSSMFullAccess": "ssm:* ssmmessages:* ec2messages:* logs:* ec2:DescribeInstanceStatus",
    "AmazonSSMPatchAssociation": "ssm:DescribeEffectivePatchesForPatchBaseline,DescribePatchBaselines,GetPatchBaseline",
    "AmazonSSMReadOnlyAccess": "ssm:Describe*,Get*,List*",
    "AmazonSageMakerFullAccess": f"sagemaker:* {_LOG} {_PULL}",
    "AmazonVPCFullAccess": _VPC,
    "AmazonVPCReadOnlyAccess": "ec2:Describe*",
    "AutoScalingFullAccess": "autoscaling:* cloudwatch:PutMetricAlarm ec2:Describe* elasticloadbalancing:Describe*",
    "AutoScalingReadOnlyAccess": "autoscaling:Describe*",
    "CloudFrontFullAccess": "cloudfront:* acm:ListCertificates s3:ListAllMyBuckets",
    "CloudFrontReadOnlyAccess": "cloudfront:Describe*,Get*,List* acm:ListCertificates",
    "CloudWatchAgentAdminPolicy": f"{_LOG} cloudwatch:PutMetricData ec2:DescribeTags ssm:GetParameter,PutParameter",
    "CloudWatchEventsFullAccess": "events:* schemas:* scheduler:* pipes:* iam:PassRole",
    "CloudWatchFullAccess": "cloudwatch:* logs:* sns:* autoscaling:Describe*",
    "CloudWatchFullAccessV2": "cloudwatch:* logs:* sns:CreateTopic,List*,Subscribe autoscaling:Describe*",
    "CloudWatchLogsReadOnlyAccess": "logs:Describe*,Get*,List*,FilterLogEvents,StartQuery,StopQuery",
    "CloudWatchReadOnlyAccess": "cloudwatch:Describe*,Get*,List* logs:Describe*,Get*,List*,FilterLogEvents",
    "EC2InstanceConnect": "ec2:DescribeInstances ec2-instance-connect:SendSSHPublicKey",
    "ElasticLoadBalancingFullAccess": "elasticloadbalancing:* ec2:Describe*",
    "ElasticLoadBalancingReadOnly": "elasticloadbalancing:Describe*,Get* ec2:Describe*",
    "IAMUserChangePassword": "iam:ChangePassword,GetAccountPasswordPolicy",
    "SecretsManagerReadWrite": "secretsmanager:* kms:DescribeKey,ListAliases,ListKeys",
    "job-function/Billing": "aws-portal:* billing:* budgets:* ce:* cur:*",
    "job-function/DatabaseAdministrator": _DATABASES,
    "job-function/NetworkAdministrator": f"{_VPC} elasticloadbalancing:* route53:* cloudfront:*",
    "job-function/SystemAdministrator": f"{_DATABASES} ec2:* autoscaling:* lambda:* logs:* s3:* sns:* sqs:*",
    "job-function/ViewOnlyAccess": " ".join(f"{name}:Describe*,List*" for name in f"{_VIEWED} s3 sns sqs".split()),
    "service-role/AWSBackupServiceRolePolicyForBackup": "backup:* ec2:CreateSnapshot,Describe* rds:*Snapshot*",
    "service-role/AWSBackupServiceRolePolicyForRestores": "ec2:CreateVolume,Describe* rds:Restore* dynamodb:Restore*",
    "service-role/AWSCodeDeployRole": f"autoscaling:* ec2:Describe* {_TARGETS}",
    "service-role/AWSGlueServiceRole": f"glue:* {_LOG} s3:GetBucketLocation,ListBucket,ListAllMyBuckets",
    "service-role/AWSLambdaENIManagementAccess": f"{_INTERFACES},DescribeNetworkInterfaces",
    "service-role/AWSLambdaMSKExecutionRole": f"{_LOG} {_INTERFACES},Describe* kafka:DescribeCluster*",
    "service-role/AWS_ConfigRole": "config:Put*,Get*,List*,Describe* ec2:Describe* iam:Get*,List* s3:GetBucket*",
    "service-role/AmazonEBSCSIDriverPolicy": _VOLUMES,
    "service-role/AmazonEC2ContainerServiceAutoscaleRole": "ecs:DescribeServices,UpdateService cloudwatch:*Alarm*",
    "service-role/AmazonEC2ContainerServiceEventsRole": "ecs:RunTask,TagResource iam:PassRole",
    "service-role/AmazonEC2ContainerServiceRole": f"ec2:AuthorizeSecurityGroupIngress,Describe* {_TARGETS}",
    "service-role/AmazonEC2ContainerServiceforEC2Role": f"ecs:*ContainerInstance*,Poll,Submit* {_PULL} {_LOG}",
    "service-role/AmazonEC2RoleforSSM": f"ssm:Get*,List*,Update* ssmmessages:* ec2messages:* {_LOG}",
    "service-role/AmazonEFSCSIDriverPolicy": "elasticfilesystem:Describe*,*AccessPoint,TagResource",
    "service-role/AmazonRDSEnhancedMonitoringRole": f"{_LOG},PutRetentionPolicy,DescribeLogStreams,GetLogEvents",
    "service-role/AmazonSNSRole": f"{_LOG},PutMetricFilter,PutRetentionPolicy",
    "service-role/AmazonSSMAutomationRole": "ssm:* ec2:*Image*,*Instances,CreateTags,DeleteTags",
    "service-role/AmazonSSMMaintenanceWindowRole": "ssm:GetAutomationExecution,GetParameters,ListCommands,SendCommand",
}


def add_to(iam: Any) -> None:
    for name, allowed in _ALLOWED.items():
        groups = (group.split(":") for group in allowed.split())
        actions = [f"{service}:{action}" for service, names in groups for action in names.split(",")]
        document = {"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": actions, "Resource": "*"}]}
        record = iam._make_aws_managed_record(name, json.dumps(document))
        iam._aws_managed_policies.setdefault(record["Arn"], record)
    deny = {"Version": "2012-10-17", "Statement": [{"Effect": "Deny", "Action": "*", "Resource": "*"}]}
    record = iam._make_aws_managed_record("AWSDenyAll", json.dumps(deny))
    iam._aws_managed_policies[record["Arn"]] = record
