"""A denial in each service's own words, whether a policy or a declared fault gives it."""


def denial_of(
    service: str, protocol: str, caller: str, action: str, resource: str, reason: str
) -> tuple[str, str, int]:
    """A code, a message and a status. `service` is botocore's name, and `reason` may quote `{action}`."""
    namespace, _, operation = action.partition(":")
    action = {"sqs": action.lower(), "sns": f"SNS:{operation}"}.get(namespace, action)
    message = f"User: {caller} is not authorized to perform: {action}"
    if resource != "*":
        message += f' on resource: "{resource}"' if namespace == "s3" else f" on resource: {resource}"
    if reason:
        message += f" {reason.format(action=action)}"
    if service == "ec2":
        return "UnauthorizedOperation", f"You are not authorized to perform this operation. {message}.", 403
    if service == "sns":
        return "AuthorizationError", message, 403
    if protocol.endswith("json") and service not in ("sqs", "cloudwatch"):
        return "AccessDeniedException", message, 400 if protocol == "json" else 403
    return "AccessDenied", message, 403
