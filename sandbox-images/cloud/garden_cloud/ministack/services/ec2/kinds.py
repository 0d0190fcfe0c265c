"""The kinds of resource. They are declared apart from their actions, which all refer to each other's."""

from .kind import Kind

# fmt: off
VPCS = Kind(
    "vpc", "vpc", "_vpcs", "VpcId",
    "InvalidVpcID.NotFound", "The vpc ID '{}' does not exist",
)
SUBNETS = Kind(
    "subnet", "subnet", "_subnets", "SubnetId",
    "InvalidSubnetID.NotFound", "The subnet ID '{}' does not exist",
)
GROUPS = Kind(
    "security-group", "sg", "_security_groups", "GroupId",
    "InvalidGroup.NotFound", "The security group '{}' does not exist", "SecurityGroup",
)
RULES = Kind(
    "security-group-rule", "sgr", "_security_group_rules", "SecurityGroupRuleId",
    "InvalidSecurityGroupRuleId.NotFound", "The security group rule ID '{}' does not exist",
)
ROUTE_TABLES = Kind(
    "route-table", "rtb", "_route_tables", "RouteTableId",
    "InvalidRouteTableID.NotFound", "The routeTable ID '{}' does not exist",
)
ACLS = Kind(
    "network-acl", "acl", "_network_acls", "NetworkAclId",
    "InvalidNetworkAclID.NotFound", "The networkAcl ID '{}' does not exist",
)
DHCP_OPTIONS = Kind(
    "dhcp-options", "dopt", "_dhcp_options", "DhcpOptionsId",
    "InvalidDhcpOptionID.NotFound", "The dhcpOption ID '{}' does not exist",
)
INTERNET_GATEWAYS = Kind(
    "internet-gateway", "igw", "_internet_gateways", "InternetGatewayId",
    "InvalidInternetGatewayID.NotFound", "The internetGateway ID '{}' does not exist",
)
EGRESS_GATEWAYS = Kind(
    "egress-only-internet-gateway", "eigw", "_egress_igws", "EgressOnlyInternetGatewayId",
    "InvalidGatewayID.NotFound", "The eigw ID '{}' does not exist",
)
VPN_GATEWAYS = Kind(
    "vpn-gateway", "vgw", "_vpn_gateways", "VpnGatewayId",
    "InvalidVpnGatewayID.NotFound", "The vpnGateway ID '{}' does not exist",
)
CUSTOMER_GATEWAYS = Kind(
    "customer-gateway", "cgw", "_customer_gateways", "CustomerGatewayId",
    "InvalidCustomerGatewayID.NotFound", "The customerGateway ID '{}' does not exist",
)
VPN_CONNECTIONS = Kind(
    "vpn-connection", "vpn", "_vpn_connections", "VpnConnectionId",
    "InvalidVpnConnectionID.NotFound", "The vpnConnection ID '{}' does not exist",
)
NAT_GATEWAYS = Kind(
    "natgateway", "nat", "_nat_gateways", "NatGatewayId",
    "NatGatewayNotFound", "NAT gateway {} was not found",
)
INTERFACES = Kind(
    "network-interface", "eni", "_network_interfaces", "NetworkInterfaceId",
    "InvalidNetworkInterfaceID.NotFound", "The networkInterface ID '{}' does not exist",
)
ADDRESSES = Kind(
    "elastic-ip", "eipalloc", "_addresses", "AllocationId",
    "InvalidAllocationID.NotFound", "The allocation ID '{}' does not exist", "Address",
)
ENDPOINTS = Kind(
    "vpc-endpoint", "vpce", "_vpc_endpoints", "VpcEndpointId",
    "InvalidVpcEndpointId.NotFound", "The Vpc Endpoint Id '{}' does not exist",
)
PREFIX_LISTS = Kind(
    "prefix-list", "pl", "_prefix_lists", "PrefixListId",
    "InvalidPrefixListID.NotFound", "The prefix list ID '{}' does not exist", "ManagedPrefixList",
)
PEERINGS = Kind(
    "vpc-peering-connection", "pcx", "_vpc_peering", "VpcPeeringConnectionId",
    "InvalidVpcPeeringConnectionID.NotFound", "The vpcPeeringConnection ID '{}' does not exist",
)
EXCLUSIONS = Kind(
    "vpc-block-public-access-exclusion", "vpcbpa-exclude", "_public_access_exclusions", "ExclusionId",
    "InvalidVpcBlockPublicAccessExclusionId.NotFound", "The exclusion '{}' does not exist",
    "VpcBlockPublicAccessExclusion",
)
CONNECT_ENDPOINTS = Kind(
    "instance-connect-endpoint", "eice", "_connect_endpoints", "InstanceConnectEndpointId",
    "InvalidInstanceConnectEndpointId.NotFound", "The Instance Connect Endpoint ID '{}' does not exist",
    "Ec2InstanceConnectEndpoint",
)
FLOW_LOGS = Kind(
    "vpc-flow-log", "fl", "_flow_logs", "FlowLogId",
    "InvalidFlowLogId.NotFound", "These flow log ids in the input list are not found: [TotalCount: 1] {}",
)
TRANSIT_GATEWAYS = Kind(
    "transit-gateway", "tgw", "_transit_gateways", "TransitGatewayId",
    "InvalidTransitGatewayID.NotFound", "Transit Gateway {} was deleted or does not exist.",
)
TRANSIT_ATTACHMENTS = Kind(
    "transit-gateway-attachment", "tgw-attach", "_transit_attachments", "TransitGatewayAttachmentId",
    "InvalidTransitGatewayAttachmentID.NotFound", "Transit Gateway Attachment {} was deleted or does not exist.",
)
TRANSIT_TABLES = Kind(
    "transit-gateway-route-table", "tgw-rtb", "_transit_route_tables", "TransitGatewayRouteTableId",
    "InvalidRouteTableID.NotFound", "Transit Gateway Route Table {} was deleted or does not exist.",
)
INSTANCES = Kind(
    "instance", "i", "_instances", "InstanceId",
    "InvalidInstanceID.NotFound", "The instance ID '{}' does not exist",
)
SPOT_REQUESTS = Kind(
    "spot-instances-request", "sir", "_spot_requests", "SpotInstanceRequestId",
    "InvalidSpotInstanceRequestID.NotFound", "The spot instance request ID '{}' does not exist",
)
PROFILE_ASSOCIATIONS = Kind(
    "iam-instance-profile-association", "iip-assoc", "_iam_instance_profile_associations", "AssociationId",
    "InvalidAssociationID.NotFound", "An invalid association-id of '{}' was given", "IamInstanceProfileAssociation",
)
IMAGES = Kind(
    "image", "ami", "_images", "ImageId",
    "InvalidAMIID.NotFound", "The image id '[{}]' does not exist",
)
VOLUMES = Kind(
    "volume", "vol", "_volumes", "VolumeId",
    "InvalidVolume.NotFound", "The volume '{}' does not exist.",
)
SNAPSHOTS = Kind(
    "snapshot", "snap", "_snapshots", "SnapshotId",
    "InvalidSnapshot.NotFound", "The snapshot '{}' does not exist.",
)
KEY_PAIRS = Kind(
    "key-pair", "key", "_key_pairs", "KeyPairId",
    "InvalidKeyPair.NotFound", "The key pair ID '{}' does not exist", "KeyPairInfo",
)
PLACEMENT_GROUPS = Kind(
    "placement-group", "pg", "_placement_groups", "GroupId",
    "InvalidPlacementGroup.Unknown", "The placement group '{}' is unknown.", "PlacementGroup",
)
RESERVATIONS = Kind(
    "capacity-reservation", "cr", "_capacity_reservations", "CapacityReservationId",
    "InvalidCapacityReservationId.NotFound", "The capacity reservation ID '{}' does not exist",
)
TEMPLATES = Kind(
    "launch-template", "lt", "_launch_templates", "LaunchTemplateId",
    "InvalidLaunchTemplateId.NotFound", "The specified launch template, with template ID {}, does not exist.",
)
# fmt: on
