/** What EC2, load balancers and Auto Scaling refuse and find. The types test plays them through Terraform. */
import { readFile } from 'node:fs/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { outputOf } from '../apps/lab/sandboxes/exec';
import { openTestLab, type TestLab } from './support/lab';

/** Each call is Python, among the resources that `fixtures/networks.py` makes. Ids are cut to their prefixes. */
const REFUSED: [what: string, call: string, error: string][] = [
  [
    'a group that an instance has',
    'ec2.delete_security_group(GroupId=group)',
    'DependencyViolation: resource sg- has a dependent object',
  ],
  [
    'a group that a rule names',
    'ec2.delete_security_group(GroupId=named_group)',
    'DependencyViolation: resource sg- has a dependent object',
  ],
  [
    'a group that a load balancer has',
    'ec2.delete_security_group(GroupId=balancer_group)',
    'DependencyViolation: resource sg- has a dependent object',
  ],
  [
    'a group that a database has',
    'ec2.delete_security_group(GroupId=database_group)',
    'DependencyViolation: resource sg- has a dependent object',
  ],
  [
    'a subnet in use',
    'ec2.delete_subnet(SubnetId=subnets[0])',
    "DependencyViolation: The subnet 'subnet-' has dependencies and cannot be deleted.",
  ],
  [
    'a VPC in use',
    'ec2.delete_vpc(VpcId=vpc)',
    "DependencyViolation: The vpc 'vpc-' has dependencies and cannot be deleted.",
  ],
  [
    'a second group of a name',
    'new_group("web")',
    "InvalidGroup.Duplicate: The security group 'web' already exists for VPC 'vpc-'",
  ],
  [
    'a second rule, however it is described',
    'allow(group, "6", IpRanges=[{"CidrIp": "10.0.0.0/8", "Description": "other"}])',
    'InvalidPermission.Duplicate: the specified rule "peer: 10.0.0.0/8, TCP, from port: 22, to port: 22, ALLOW" already exists',
  ],
  [
    'a second route',
    'route(gateway)',
    'RouteAlreadyExists: The route identified by 0.0.0.0/0 already exists.',
  ],
  [
    'a route to no gateway',
    'route("igw-0123456789abcdef0")',
    "InvalidGatewayID.NotFound: The gateway ID 'igw-' does not exist",
  ],
  [
    'a subnet that overlaps',
    'new_subnet("10.0.0.128/25")',
    "InvalidSubnet.Conflict: The CIDR '10.0.0.128/25' conflicts with another subnet",
  ],
  [
    'a subnet outside its VPC',
    'new_subnet("10.9.0.0/24")',
    "InvalidSubnet.Range: The CIDR '10.9.0.0/24' is invalid.",
  ],
  [
    'a subnet that is too small',
    'new_subnet("10.0.9.0/29")',
    "InvalidSubnet.Range: The CIDR '10.0.9.0/29' is invalid.",
  ],
  [
    'a VPC that is too large',
    'ec2.create_vpc(CidrBlock="10.0.0.0/8")',
    "InvalidVpc.Range: The CIDR '10.0.0.0/8' is invalid.",
  ],
  [
    'a subnet in a foreign zone',
    'new_subnet("10.0.9.0/24", "eu-west-1a")',
    'InvalidParameterValue: Value (eu-west-1a) for parameter availabilityZone is invalid. Subnets can currently only be created in the following availability zones: us-east-1a, us-east-1b, us-east-1c, us-east-1d, us-east-1e, us-east-1f.',
  ],
  [
    'a volume in a foreign zone',
    'ec2.create_volume(AvailabilityZone="eu-west-1a", Size=1)',
    "InvalidZone.NotFound: The zone 'eu-west-1a' does not exist.",
  ],
  [
    'an instance in a foreign zone',
    'launch(Placement={"AvailabilityZone": "eu-west-1a"})',
    'InvalidParameterValue: Invalid availability zone: [eu-west-1a]',
  ],
  [
    "an instance with another VPC's group",
    'launch(SecurityGroupIds=[foreign_group])',
    'InvalidParameter: Security group sg- and subnet subnet- belong to different networks.',
  ],
  [
    "a change to another VPC's group",
    'ec2.modify_instance_attribute(InstanceId=instance, Groups=[foreign_group])',
    'InvalidParameter: Security group sg- and subnet subnet- belong to different networks.',
  ],
  [
    "a rule with another VPC's group",
    'allow(group, UserIdGroupPairs=[{"GroupId": foreign_group}])',
    'InvalidGroup.NotFound: You have specified two resources that belong to different networks.',
  ],
  [
    "a load balancer with another VPC's group",
    'elb.create_load_balancer(Name="other", Subnets=subnets, SecurityGroups=[foreign_group])',
    'InvalidConfigurationRequest: One or more security groups are invalid',
  ],
  [
    "a group's name beside a subnet",
    'launch(SecurityGroups=["web"])',
    'InvalidParameterCombination: The parameter groupName cannot be used with the parameter subnet',
  ],
  [
    'an unknown image',
    'launch(ImageId="ami-0c55b159cbfafe1f0")',
    "InvalidAMIID.NotFound: The image id '[ami-]' does not exist",
  ],
  [
    "another region's image",
    'launch(ImageId=newest("al2023-ami-2023*x86_64", client("ec2", "eu-west-1")))',
    "InvalidAMIID.NotFound: The image id '[ami-]' does not exist",
  ],
  [
    'what is no id of an image',
    'launch(ImageId="ubuntu")',
    'InvalidAMIID.Malformed: Invalid id: "ubuntu" (expecting "ami-...")',
  ],
  [
    'an unknown instance type',
    'launch(InstanceType="t3.mini")',
    "InvalidParameterValue: Invalid value 't3.mini' for InstanceType.",
  ],
  [
    'a type of another architecture',
    'launch(InstanceType="m7g.large")',
    "InvalidParameterValue: The architecture 'arm64' of the specified instance type does not match the architecture 'x86_64'",
  ],
  [
    'an unknown key pair',
    'launch(KeyName="none")',
    "InvalidKeyPair.NotFound: The key pair 'none' does not exist",
  ],
  [
    'an unknown profile',
    'launch(IamInstanceProfile={"Name": "none"})',
    'InvalidParameterValue: Value (none) for parameter iamInstanceProfile.name is invalid. Invalid IAM Instance Profile name',
  ],
  [
    'a disk smaller than its image',
    'launch(BlockDeviceMappings=[{"DeviceName": "/dev/xvda", "Ebs": {"VolumeSize": 4}}])',
    "InvalidBlockDeviceMapping: Volume of size 4GB is smaller than snapshot 'snap-', expect size >= 8GB",
  ],
  [
    'two instances at one address',
    'launch(PrivateIpAddress="10.0.0.9", MaxCount=2)',
    'InvalidIPAddress.InUse: Address 10.0.0.9 is in use.',
  ],
  ['more instances than a sandbox holds', 'launch(MaxCount=10**9)', 'InstanceLimitExceeded: '],
  [
    'resizing a running instance',
    'ec2.modify_instance_attribute(InstanceId=instance, InstanceType={"Value": "t3.large"})',
    "IncorrectInstanceState: The instance 'i-' is not in the 'stopped' state.",
  ],
  [
    'terminating a protected instance',
    'ec2.terminate_instances(InstanceIds=[instance])',
    "OperationNotPermitted: The instance 'i-' may not be terminated. Modify its 'disableApiTermination' instance attribute and try again.",
  ],
  [
    'an unknown filter',
    'ec2.describe_subnets(Filters=where("vpc_id", vpc))',
    "InvalidParameterValue: The filter 'vpc_id' is invalid",
  ],
  [
    'a tag on nothing',
    'ec2.create_tags(Resources=["vpc-0123456789abcdef0"], Tags=[{"Key": "a"}])',
    "InvalidVpcID.NotFound: The vpc ID 'vpc-' does not exist",
  ],
  [
    'a tag that XML cannot hold',
    'ec2.create_tags(Resources=[vpc], Tags=[{"Key": "a", "Value": chr(1)}])',
    'InvalidCharacter: ',
  ],
  [
    'user data that is not encoded',
    'ec2.create_launch_template(LaunchTemplateName="raw", LaunchTemplateData={"UserData": "#!/bin/sh"})',
    'InvalidUserData.Malformed: Invalid BASE64 encoding of user data.',
  ],
  [
    'a load balancer in one zone',
    'elb.create_load_balancer(Name="other", Subnets=subnets[:1])',
    'ValidationError: At least two subnets in two different Availability Zones must be specified',
  ],
  [
    'a target group in use',
    'elb.delete_target_group(TargetGroupArn=targets)',
    "ResourceInUse: Target group 'arn:",
  ],
  [
    'a second listener on a port',
    'listen(80)',
    'DuplicateListener: A listener already exists on this port for this load balancer',
  ],
  [
    'HTTPS without a certificate',
    'listen(443, "HTTPS")',
    'ValidationError: A certificate must be specified for HTTPS listeners',
  ],
  ['a second rule of a priority', 'add_rule(1)', "PriorityInUse: Priority '1' is currently in use"],
  [
    'a capacity out of bounds',
    'scaling.set_desired_capacity(AutoScalingGroupName="fleet", DesiredCapacity=9)',
    'ValidationError: Desired capacity:9 must be between the specified min size:2 and max size:4',
  ],
  [
    'a group whose template has an unknown image',
    'new_fleet("other", "ami-0c55b159cbfafe1f0")',
    "ValidationError: You must use a valid fully-formed launch template. The image id '[ami-]' does not exist",
  ],
];

const FOUND: [what: string, expression: string, value: unknown][] = [
  [
    'interfaces by their description',
    'len(ec2.describe_network_interfaces(Filters=where("description", "ELB app/web/*"))["NetworkInterfaces"])',
    2,
  ],
  [
    'addresses by their instance',
    'len(ec2.describe_addresses(Filters=where("instance-id", instance))["Addresses"])',
    1,
  ],
  [
    'no endpoint of another VPC',
    'ec2.describe_vpc_endpoints(Filters=where("vpc-id", foreign_vpc))["VpcEndpoints"]',
    [],
  ],
  [
    'zones by their ids',
    '[z["ZoneName"] for z in ec2.describe_availability_zones(Filters=where("zone-id", "use1-az2"))["AvailabilityZones"]]',
    ['us-east-1b'],
  ],
  [
    'key pairs by their names',
    '[k["KeyName"] for k in ec2.describe_key_pairs(Filters=where("key-name", "b?"))["KeyPairs"]]',
    ['bb'],
  ],
  [
    'a tag as it was written',
    'ec2.describe_vpcs(Filters=where("tag:Name", "<a> & [b]*"))["Vpcs"][0]["Tags"]',
    [{ Key: 'Name', Value: '<a> & [b]\r\né' }],
  ],
  [
    "a group's instances, in both zones",
    'sorted(one["Placement"]["AvailabilityZone"] for one in instances(where("tag:aws:autoscaling:groupName", "fleet")))',
    ['us-east-1a', 'us-east-1b'],
  ],
  [
    "a group's instances as targets",
    '[one["TargetHealth"]["State"] for one in elb.describe_target_health(TargetGroupArn=targets)["TargetHealthDescriptions"]]',
    ['healthy', 'healthy'],
  ],
  [
    'nothing left by refused launches',
    '[len(instances([])), len(ec2.describe_volumes()["Volumes"])]',
    [3, 3],
  ],
  [
    'the newest image through SSM',
    'client("ssm").get_parameter(Name="/aws/service/canonical/ubuntu/server/22.04/stable/current/arm64/hvm/ebs-gp2/ami-id")["Parameter"]["Value"] == newest("ubuntu/images/hvm-ssd/ubuntu-jammy-22.04-arm64-server-*")',
    true,
  ],
  [
    'a targeted reservation, with no preference beside it',
    'instances(where("instance-id", launch(CapacityReservationSpecification={"CapacityReservationTarget": {"CapacityReservationId": "cr-1"}})))[0]["CapacityReservationSpecification"]',
    { CapacityReservationTarget: { CapacityReservationId: 'cr-1' } },
  ],
];

let lab: TestLab;
let results: Record<string, unknown>;

beforeAll(async () => {
  lab = await openTestLab();
  const sandbox = await lab.driver.create('networks-test', { stack: 'terraform-1.15' });
  const script = await readFile(new URL('fixtures/networks.py', import.meta.url));
  const calls = JSON.stringify([...REFUSED, ...FOUND].map(([, call]) => call));
  const printed = await outputOf(sandbox, 'cloud', ['python', '-', calls], {
    stdin: script,
    timeoutMs: 200_000,
  });
  results = JSON.parse(String(printed));
});
afterAll(() => lab?.close());

test.each(REFUSED)('refuses %s', (_, call, error) => {
  expect(results[call]).toEqual({ refused: expect.stringContaining(error) });
});

test.each(FOUND)('finds %s', (_, expression, value) => {
  expect(results[expression]).toEqual(value);
});
