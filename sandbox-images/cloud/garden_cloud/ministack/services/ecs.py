from typing import Any

from ministack.services import ecs

from ...gateway.messages import Document
from ..refusals import Refusal
from .kept import keep_settings, leave_out_unset
from .operations import Operations, Stock

api = Operations("ecs")

_ROLLOUT = "deploymentConfiguration"
_ON_DEPLOYMENT = ("serviceConnectConfiguration", "volumeConfigurations", "vpcLatticeConfigurations")
# For each number of CPU units, the memory in MiB that Fargate offers.
_FARGATE_SIZES = {
    "256": (512, 1024, 2048),
    "512": range(1024, 4097, 1024),
    "1024": range(2048, 8193, 1024),
    "2048": range(4096, 16385, 1024),
    "4096": range(8192, 30721, 1024),
    "8192": range(16384, 61441, 4096),
    "16384": range(32768, 122881, 8192),
}

keep_settings(api, "Cluster", "clusterArn", ["CreateCluster", "UpdateCluster"])
keep_settings(api, "TaskDefinition", "taskDefinitionArn", ["RegisterTaskDefinition"])
keep_settings(api, "Service", "serviceArn", ["CreateService", "UpdateService"], but=["taskDefinition", _ROLLOUT])
keep_settings(api, "CapacityProvider", "capacityProviderArn", ["CreateCapacityProvider"])
api.view("Service|TaskDefinition")(leave_out_unset)


def patch(module: Any) -> None:
    api.install(module)


@api.before("RegisterTaskDefinition")
def _check_fargate(given: Document) -> None:
    if "FARGATE" not in given.get("requiresCompatibilities", []):
        return
    if given.get("networkMode") != "awsvpc":
        raise Refusal("ClientException", "Fargate only supports network mode \u2018awsvpc\u2019.")
    for name in ("cpu", "memory"):
        if not given.get(name):
            raise Refusal("ClientException", f"Fargate requires that '{name}' be defined at the task level.")
    cpu, memory = given["cpu"], given["memory"]
    # They may also be given as "1 vCPU" and "2 GB".
    if cpu.isdecimal() and memory.isdecimal() and int(memory) not in _FARGATE_SIZES.get(cpu, ()):
        raise Refusal(
            "ClientException",
            f"No Fargate configuration exists for given values: {cpu} CPU, {memory} memory. "
            "See the Amazon ECS documentation for the valid values.",
        )


@api.before("CreateService")
def _check_service(given: Document) -> None:
    if "cluster" in given and ecs._resolve_cluster_name(given["cluster"]) not in ecs._clusters:
        raise Refusal("ClusterNotFoundException", "The specified cluster was not found.")
    task = ecs._task_defs.get(ecs._resolve_td_key(given.get("taskDefinition", "")), {})
    if task.get("networkMode") == "awsvpc" and "networkConfiguration" not in given:
        message = "Network Configuration must be provided when networkMode 'awsvpc' is specified."
        raise Refusal("InvalidParameterException", message)


@api.on("CreateService")
def _start_no_daemons(given: Document, stock: Stock) -> Document:
    """A daemon has a task on each container instance, and there are none."""
    return stock(desiredCount=0) if given.get("schedulingStrategy") == "DAEMON" else stock()


@api.on("UpdateService")
def _keep_rest_of_rollout(given: Document, stock: Stock) -> Document:
    key = f"{ecs._resolve_cluster_name(given.get('cluster', 'default'))}/{given['service'].rpartition('/')[2]}"
    return stock(**{_ROLLOUT: ecs._services.get(key, {}).get(_ROLLOUT, {}) | given.get(_ROLLOUT, {})})


@api.on("CreateService", "UpdateService")
def _keep_on_deployment(given: Document, stock: Stock) -> Document:
    """Service Connect, volumes and VPC Lattice show only on the newest deployment."""
    reply = stock()
    service = ecs._services[reply["service"]["serviceArn"].partition(":service/")[2]]
    kept = service.setdefault("_deployed", {})
    kept.update({name: given[name] for name in _ON_DEPLOYMENT if name in given})
    service["deployments"][0].update(kept)
    return reply


@api.before("DeleteCluster")
def _check_no_services(given: Document) -> None:
    prefix = f"{ecs._resolve_cluster_name(given['cluster'])}/"
    if any(key.startswith(prefix) and service["status"] == "ACTIVE" for key, service in ecs._services.items()):
        raise Refusal("ClusterContainsServicesException", "The Cluster cannot be deleted while Services are active.")


@api.view("Service")
def _show_defaults(service: Document) -> None:
    percents = {"maximumPercent": 200, "minimumHealthyPercent": 100}
    service[_ROLLOUT] = percents | service.get(_ROLLOUT, {})
    service.setdefault("availabilityZoneRebalancing", "DISABLED")
    if service.get("launchType") == "FARGATE":
        service["platformVersion"] = service.get("platformVersion") or "LATEST"


def _deployments() -> list[Document]:
    """Each has succeeded at once. A wait for a steady state asks for them."""
    return [
        {
            "serviceArn": service["serviceArn"],
            "clusterArn": service["clusterArn"],
            "serviceDeploymentArn": _part_arn(service, "service-deployment", deployment),
            "targetServiceRevisionArn": _part_arn(service, "service-revision", deployment),
            "status": "SUCCESSFUL",
        }
        for service in ecs._services.values()
        for deployment in service["deployments"]
    ]


def _part_arn(service: Document, kind: str, deployment: Document) -> str:
    return f"{service['serviceArn'].replace(':service/', f':{kind}/')}/{deployment['id'].rpartition('/')[2]}"


@api.on("ListServiceDeployments")
def _list_deployments(given: Document, _: Stock) -> Document:
    cluster = ecs._resolve_cluster_name(given.get("cluster", "default"))
    endings = given["service"] if given["service"].startswith("arn:") else f"/{cluster}/{given['service']}"
    return {"serviceDeployments": [found for found in _deployments() if found["serviceArn"].endswith(endings)]}


@api.on("DescribeServiceDeployments")
def _describe_deployments(given: Document, _: Stock) -> Document:
    wanted = given["serviceDeploymentArns"]
    return {"serviceDeployments": [found for found in _deployments() if found["serviceDeploymentArn"] in wanted]}
