"""Virtual networks and subnets. A subnet is one object, whichever of the two paths writes it."""

from itertools import combinations

from .addresses import RESERVED, parse_prefixes, prefixes_of
from .errors import ArmError, Document, field
from .interfaces import configurations_in
from .kind import Kind
from .store import ENDPOINT, NETWORK, SECURITY_GROUP, SUBNET, Store, links, parent_id

_SUBNET_DEFAULTS = {"privateEndpointNetworkPolicies": "Disabled", "privateLinkServiceNetworkPolicies": "Enabled"}


class Subnets(Kind):
    type = SUBNET

    def put(self, id: str, body: Document) -> Document:
        subnet = self.write(id, body)
        _check_layout(self.store, self.store.get(parent_id(id)))
        return subnet

    def write(self, id: str, body: Document) -> Document:
        old = self.store.find(id)
        subnet = self.store.put(id, SUBNET, body, _SUBNET_DEFAULTS | field(body, "properties", dict, {}))
        properties = subnet["properties"]
        self.link(subnet, properties, {"networkSecurityGroup": SECURITY_GROUP, "routeTable": None, "natGateway": None})
        location = self.store.location_of(subnet)
        properties["serviceEndpoints"] = [
            {"service": field(endpoint, "service", str), "locations": [location], "provisioningState": "Succeeded"}
            for endpoint in field(properties, "serviceEndpoints", list, [])
        ]
        if old and set(prefixes_of(old)) - set(prefixes_of(subnet)) and configurations_in(self.store, subnet):
            raise ArmError("InUseSubnetCannotBeUpdated", f"Subnet {subnet['name']} is in use and cannot be updated.")
        return subnet

    def delete(self, document: Document) -> None:
        if users := configurations_in(self.store, document):
            raise ArmError(
                "InUseSubnetCannotBeDeleted",
                f"Subnet {document['name']} is in use by {users[0]['id']} and cannot be deleted. In order to delete "
                "the subnet, delete all the resources within the subnet. See aka.ms/deletesubnet.",
            )
        super().delete(document)

    def derived(self, document: Document) -> Document:
        endpoints = [each for each in self.store.all(ENDPOINT) if each["properties"]["subnet"]["id"] == document["id"]]
        return {"ipConfigurations": links(configurations_in(self.store, document)), "privateEndpoints": links(endpoints)}


class Networks(Kind):
    type = NETWORK

    def put(self, id: str, body: Document) -> Document:
        network = super().put(id, body)
        properties = network["properties"]
        properties.setdefault("privateEndpointVNetPolicies", "Disabled")
        # With no list the subnets stay. A list is the whole truth, even an empty one.
        if properties.get("subnets") is not None:
            self._replace_subnets(network, field(properties, "subnets", list))
        properties.pop("subnets", None)
        _check_layout(self.store, network)
        return network

    def _replace_subnets(self, network: Document, bodies: list[Document]) -> None:
        names = [field(body, "name", str) for body in bodies]
        kept = {name.lower() for name in names}
        if len(kept) < len(names):
            raise ArmError("DuplicateResourceName", f"Resource {network['id']} has two subnets with the same name.")
        if any(not name or "/" in name for name in names):
            raise ArmError("InvalidResourceName", "The name of a subnet cannot be empty or hold a slash.")
        subnets = Subnets(self.store)
        for subnet in self.store.all(SUBNET, network["id"]):
            if subnet["name"].lower() not in kept:
                subnets.delete(subnet)
        for name, body in zip(names, bodies):
            subnets.write(f"{network['id']}/subnets/{name}", body)

    def delete(self, document: Document) -> None:
        self._replace_subnets(document, [])
        super().delete(document)

    def derived(self, document: Document) -> Document:
        return {"subnets": [Subnets(self.store).show(subnet) for subnet in self.store.all(SUBNET, document["id"])]}


def _check_layout(store: Store, network: Document) -> None:
    address_space = field(network["properties"], "addressSpace", dict, {})
    space = parse_prefixes(field(address_space, "addressPrefixes", list, []), network["id"])
    used = [(subnet["name"], prefix) for subnet in store.all(SUBNET, network["id"]) for prefix in prefixes_of(subnet)]
    for name, prefix in used:
        if not any(prefix.version == whole.version and prefix.subnet_of(whole) for whole in space):
            raise ArmError(
                "NetcfgSubnetRangeOutsideVnet",
                f"Subnet '{name}' is not valid because its IP address range is outside the IP address range of "
                f"virtual network '{network['name']}'.",
            )
        if prefix.num_addresses <= RESERVED:
            raise ArmError("NetcfgInvalidSubnet", f"Subnet '{name}' is not valid: the smallest subnet is a /29.")
    for (earlier, one), (name, other) in combinations(used, 2):
        if one.overlaps(other):
            raise ArmError(
                "NetcfgSubnetRangesOverlap",
                f"Subnet '{name}' is not valid because its IP address range overlaps with that of subnet "
                f"'{earlier}' in virtual network '{network['name']}'.",
            )
