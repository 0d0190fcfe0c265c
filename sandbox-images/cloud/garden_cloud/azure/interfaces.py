"""Network interfaces, and private endpoints, each of which owns one."""

from .addresses import free_address, static_address
from .errors import ArmError, Document, field
from .kind import Kind
from .store import ENDPOINT, INTERFACE, SECURITY_GROUP, SUBNET, Store, group_id


def configurations_in(store: Store, subnet: Document) -> list[Document]:
    """The IP configurations that hold an address in the subnet."""
    return [
        configuration
        for interface in store.all(INTERFACE)
        for configuration in interface["properties"]["ipConfigurations"]
        if configuration["properties"]["subnet"]["id"] == subnet["id"]
    ]


class Interfaces(Kind):
    type = INTERFACE

    def put(self, id: str, body: Document) -> Document:
        if old := self.store.find(id):
            _refuse_if_owned(old, "CannotModifyNicAttachedToPrivateEndpoint", "modified")
        return self.write(id, body)

    def write(self, id: str, body: Document) -> Document:
        old = self.store.find(id)
        before = {each["name"]: each["properties"] for each in old["properties"]["ipConfigurations"]} if old else {}
        given = field(body, "properties", dict, {})
        wanted = field(given, "ipConfigurations", list, [])
        if not wanted:
            raise ArmError("InvalidRequestFormat", f"Network interface {id} needs an IP configuration.")
        interface = self.store.put(id, INTERFACE, body, given | {"ipConfigurations": []})
        properties = interface["properties"]
        properties.pop("privateEndpoint", None)
        self.link(interface, properties, {"networkSecurityGroup": SECURITY_GROUP})
        for configuration in wanted:
            name = field(configuration, "name", str)
            placed = self._place(interface, field(configuration, "properties", dict), before.get(name))
            id = f"{interface['id']}/ipConfigurations/{name}"
            properties["ipConfigurations"].append({"id": id, "name": name, "properties": placed})
        return interface

    def _place(self, interface: Document, properties: Document, before: Document | None) -> Document:
        self.link(interface, properties, {"subnet": SUBNET, "publicIPAddress": None})
        subnet = self.store.get(field(properties, "subnet", dict)["id"])
        taken = {each["properties"]["privateIPAddress"] for each in configurations_in(self.store, subnet)}
        method = field(properties, "privateIPAllocationMethod", str, "Dynamic")
        if method.lower() == "static":
            address = static_address(field(properties, "privateIPAddress", str), subnet, taken)
        elif before and before["subnet"] == properties["subnet"] and before["privateIPAddress"] not in taken:
            address = before["privateIPAddress"]
        else:
            address = free_address(subnet, taken)
        defaults = {"primary": not interface["properties"]["ipConfigurations"], "privateIPAddressVersion": "IPv4"}
        return defaults | properties | {"privateIPAllocationMethod": method, "privateIPAddress": address}

    def delete(self, document: Document) -> None:
        _refuse_if_owned(document, "NicInUseWithPrivateEndpoint", "deleted")
        super().delete(document)


def _refuse_if_owned(interface: Document, code: str, verb: str) -> None:
    if owner := interface["properties"].get("privateEndpoint"):
        message = f"Network interface {interface['id']} cannot be {verb}: private endpoint {owner['id']} uses it."
        raise ArmError(code, message)


class Endpoints(Kind):
    """The service at the far end is of a type that the stand-in lacks, so its id is taken on trust."""

    type = ENDPOINT

    def put(self, id: str, body: Document) -> Document:
        old = self.store.find(id)
        endpoint = super().put(id, body)
        properties = endpoint["properties"]
        properties["subnet"] = self.store.resolve(endpoint, field(properties, "subnet", dict), SUBNET)
        if old and old["properties"]["subnet"] != properties["subnet"]:
            raise ArmError("CannotChangeSubnetOnExistingPrivateEndpoint", f"Private endpoint {id} cannot change subnet.")
        _connect(endpoint)
        properties["networkInterfaces"] = old["properties"]["networkInterfaces"] if old else [self._attach(endpoint)]
        return endpoint

    def _attach(self, endpoint: Document) -> Document:
        properties = endpoint["properties"]
        name = field(properties, "customNetworkInterfaceName", str, "")
        name = name or f"{endpoint['name']}.nic.{properties['resourceGuid']}"
        id = f"{group_id(endpoint['id'])}/providers/{INTERFACE}/{name}"
        if self.store.find(id):
            raise ArmError("DuplicateResourceName", f"Network interface {id} already exists.")
        fixed = [
            {"name": field(each, "name", str), "properties": field(each, "properties", dict)}
            for each in field(properties, "ipConfigurations", list, [])
        ]
        settings = {"subnet": properties["subnet"], "privateIPAllocationMethod": "Static" if fixed else "Dynamic"}
        configurations = [
            each | {"properties": each["properties"] | settings}
            for each in fixed or [{"name": "privateEndpointIpConfig", "properties": {}}]
        ]
        body = {"location": endpoint["location"], "properties": {"ipConfigurations": configurations}}
        interface = Interfaces(self.store).write(id, body)
        interface["properties"]["privateEndpoint"] = {"id": endpoint["id"]}
        return {"id": id}

    def delete(self, document: Document) -> None:
        self.store.remove(document["properties"]["networkInterfaces"][0]["id"])
        super().delete(document)


def _connect(endpoint: Document) -> None:
    states = {"privateLinkServiceConnections": "Approved", "manualPrivateLinkServiceConnections": "Pending"}
    connections = [(each, state) for key, state in states.items() for each in field(endpoint["properties"], key, list, [])]
    if len(connections) != 1:
        message = f"Private endpoint {endpoint['id']} must have exactly one private link service connection."
        raise ArmError("InvalidRequestFormat", message)
    [(connection, state)] = connections
    properties = field(connection, "properties", dict)
    field(properties, "privateLinkServiceId", str)
    properties["privateLinkServiceConnectionState"] = {"status": state, "description": properties.get("requestMessage")}
