from .errors import ArmError, Document, field
from .kind import Kind
from .store import INTERFACE, SECURITY_GROUP, SUBNET, links


class SecurityGroups(Kind):
    type = SECURITY_GROUP

    def put(self, id: str, body: Document) -> Document:
        group = super().put(id, body)
        holders: dict[tuple[str, int], str] = {}
        for rule in field(group["properties"], "securityRules", list, []):
            name, properties = field(rule, "name", str), field(rule, "properties", dict)
            place = field(properties, "direction", str).lower(), field(properties, "priority", int)
            if place in holders:
                raise ArmError(
                    "SecurityRuleConflict",
                    f"Security rule {holders[place]} conflicts with rule {name}. Rules cannot have the same Priority "
                    "and Direction.",
                )
            holders[place] = name
            rule["id"] = f"{group['id']}/securityRules/{name}"
        return group

    def delete(self, document: Document) -> None:
        if users := [user["id"] for users in self.derived(document).values() for user in users]:
            raise ArmError(
                "InUseNetworkSecurityGroupCannotBeDeleted",
                f"Network security group {document['id']} cannot be deleted because it is in use by the following "
                f"resources: {', '.join(users)}. In order to delete the Network security group, remove the "
                "association with the resource(s).",
            )
        super().delete(document)

    def derived(self, document: Document) -> Document:
        def users(type: str) -> list[Document]:
            link = {"id": document["id"]}
            return links([each for each in self.store.all(type) if each["properties"].get("networkSecurityGroup") == link])

        return {"subnets": users(SUBNET), "networkInterfaces": users(INTERFACE)}
