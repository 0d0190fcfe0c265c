"""Which services the stack offers, and which of their calls it never answers."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Service:
    # The name in a request's signature, which is also MiniStack's name for the service.
    signed_as: str
    # In `ministack.services`. For a service that MiniStack lacks, in our `services`, with a `handle_request`.
    module: str


# By botocore's names, as the trail and the checks have them.
SERVICES = {
    "acm": Service("acm", "acm"),
    "apigateway": Service("apigateway", "apigateway"),
    "apigatewayv2": Service("apigateway", "apigateway"),
    "application-autoscaling": Service("application-autoscaling", "application_autoscaling"),
    "autoscaling": Service("autoscaling", "autoscaling"),
    "cloudfront": Service("cloudfront", "cloudfront"),
    "cloudtrail": Service("cloudtrail", "cloudtrail"),
    "cloudwatch": Service("monitoring", "cloudwatch"),
    "cognito-idp": Service("cognito-idp", "cognito"),
    "dynamodb": Service("dynamodb", "dynamodb"),
    "ec2": Service("ec2", "ec2"),
    "ecr": Service("ecr", "ecr"),
    "ecs": Service("ecs", "ecs"),
    "efs": Service("elasticfilesystem", "efs"),
    "eks": Service("eks", "eks"),
    "elasticache": Service("elasticache", "elasticache"),
    "elbv2": Service("elasticloadbalancing", "alb"),
    "events": Service("events", "eventbridge"),
    "firehose": Service("firehose", "firehose"),
    "iam": Service("iam", "iam"),
    "kinesis": Service("kinesis", "kinesis"),
    "kms": Service("kms", "kms"),
    "lambda": Service("lambda", "lambda_svc"),
    "logs": Service("logs", "cloudwatch_logs"),
    "organizations": Service("organizations", "organizations"),
    "rds": Service("rds", "rds"),
    "redshift": Service("redshift", "redshift"),
    "resourcegroupstaggingapi": Service("tagging", "tagging"),
    "route53": Service("route53", "route53"),
    "s3": Service("s3", "s3"),
    "s3control": Service("s3", "s3"),
    "scheduler": Service("scheduler", "scheduler"),
    "secretsmanager": Service("secretsmanager", "secretsmanager"),
    "servicediscovery": Service("servicediscovery", "servicediscovery"),
    "sns": Service("sns", "sns"),
    "sqs": Service("sqs", "sqs"),
    "ssm": Service("ssm", "ssm"),
    "stepfunctions": Service("states", "stepfunctions"),
    "sts": Service("sts", "sts"),
    "wafv2": Service("wafv2", "waf"),
}

# These would run what a learner uploaded. `confinement.py` stops them anyway; this gives the reason.
RUNS_CODE = {
    "apigateway": ("TestInvokeAuthorizer", "TestInvokeMethod"),
    "cloudfront": ("TestConnectionFunction", "TestFunction"),
    "lambda": ("Invoke", "InvokeAsync", "InvokeWithResponseStream"),
    "ssm": ("SendCommand", "StartAutomationExecution", "StartSession"),
    "stepfunctions": ("RedriveExecution", "StartExecution", "StartSyncExecution", "TestState"),
}
