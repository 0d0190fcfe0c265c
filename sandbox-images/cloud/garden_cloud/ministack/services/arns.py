from ministack.core.responses import get_account_id, get_region


def arn(service: str, resource: str) -> str:
    """Of an object in the current request's account and region."""
    return f"arn:aws:{service}:{get_region()}:{get_account_id()}:{resource}"
