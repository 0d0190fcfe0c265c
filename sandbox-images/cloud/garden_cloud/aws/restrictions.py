"""Narrows LocalStack's port, which the learner can reach, to the AWS APIs."""

from localstack.aws import handlers
from localstack.aws.api import CommonServiceException, RequestContext
from localstack.aws.chain import HandlerChain
from localstack.aws.gateway import Gateway
from localstack.aws.handlers.service_plugin import ServiceLoaderForDataPlane
from localstack.http import Response

from .catalog import SERVICES, lacking_message


def restrict(gateway: Gateway) -> None:
    # These serve everything that is not an AWS API: restart, kill, developer and data-plane routes.
    side_doors = (handlers.serve_localstack_resources, handlers.serve_edge_router_rules)
    chain = [
        handler
        for handler in gateway.request_handlers
        if handler not in side_doors and not isinstance(handler, ServiceLoaderForDataPlane)
    ]
    chain.insert(0, _refuse_internal_routes)
    chain.insert(chain.index(handlers.parse_service_name) + 1, _refuse_lacking_service)
    gateway.request_handlers[:] = chain


def _refuse_internal_routes(chain: HandlerChain, context: RequestContext, _: Response) -> None:
    # No bucket name starts with an underscore, so no AWS path does.
    if context.request.path.startswith("/_"):
        chain.respond(404, "This sandbox serves only the AWS APIs.\n")


def _refuse_lacking_service(_: HandlerChain, context: RequestContext, __: Response) -> None:
    service = context.service
    if service and service.service_name not in SERVICES:
        # The error's serializer needs an operation, and any will do.
        context.operation = service.operation_model(service.operation_names[0])
        raise CommonServiceException("ServiceNotEmulated", lacking_message(service.service_name), 400)
