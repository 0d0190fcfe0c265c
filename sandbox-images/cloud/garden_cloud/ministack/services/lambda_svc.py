from typing import Any

from ministack.services import lambda_svc

from ...gateway.messages import Document
from ..patching import service_module
from ..refusals import Refusal
from .kept import keep_settings, leave_out_unset
from .operations import Operations, Stock

api = Operations("lambda")

keep_settings(api, "EventSourceMappingConfiguration", "UUID", ["CreateEventSourceMapping", "UpdateEventSourceMapping"])
keep_settings(
    api,
    "FunctionEventInvokeConfig",
    "FunctionArn",
    ["PutFunctionEventInvokeConfig", "UpdateFunctionEventInvokeConfig"],
    invented=["MaximumEventAgeInSeconds", "MaximumRetryAttempts"],
)
api.view("FunctionConfiguration|EventSourceMappingConfiguration|.*FunctionUrlConfig(Response)?")(leave_out_unset)


def patch(module: Any) -> None:
    api.install(module)


@api.before("CreateFunction", "UpdateFunctionCode", "PublishLayerVersion")
def _check_code_exists(given: Document) -> None:
    code = given.get("Code") or given.get("Content") or given
    if "S3Bucket" not in code:
        return
    bucket = code["S3Bucket"]
    if service_module("s3")._bucket_owner_account(bucket) is None:
        problem = "NoSuchBucket. S3 Error Message: The specified bucket does not exist"
    elif lambda_svc._fetch_code_from_s3(bucket, code.get("S3Key", ""), code.get("S3ObjectVersion")) is None:
        problem = "NoSuchKey. S3 Error Message: The specified key does not exist."
    else:
        return
    raise Refusal("InvalidParameterValueException", f"Error occurred while GetObject. S3 Error Code: {problem}")


@api.on("AddPermission", "RemovePermission", "GetPolicy")
def _keep_policies_apart(given: Document, stock: Stock) -> Document:
    """Each version and alias has a policy of its own, where MiniStack has one for the function."""
    name, qualifier = lambda_svc._resolve_name_and_qualifier(given["FunctionName"])
    resource = lambda_svc._policy_resource_arn(name, qualifier or given.get("Qualifier"))
    policy = lambda_svc._functions.get(name, {}).get("policy", {"Statement": []})
    others = [statement for statement in policy["Statement"] if statement["Resource"] != resource]
    policy["Statement"] = [statement for statement in policy["Statement"] if statement["Resource"] == resource]
    try:
        return stock()
    finally:
        policy["Statement"] += others


@api.view("FunctionConfiguration")
def _show_function(function: Document) -> None:
    if function.get("Version", "").isdecimal() and not function["FunctionArn"].endswith(f":{function['Version']}"):
        function["FunctionArn"] += f":{function['Version']}"
    logging = function["LoggingConfig"] = {"LogFormat": "Text"} | function.get("LoggingConfig", {})
    logging["LogGroup"] = logging.get("LogGroup") or f"/aws/lambda/{function['FunctionName']}"
    if logging["LogFormat"] == "JSON":
        logging.setdefault("ApplicationLogLevel", "INFO")
        logging.setdefault("SystemLogLevel", "INFO")


@api.on("CreateEventSourceMapping")
def _batch_streams_by_the_hundred(given: Document, stock: Stock) -> Document:
    return stock(BatchSize=given.get("BatchSize", 10 if ":sqs:" in given.get("EventSourceArn", "") else 100))
