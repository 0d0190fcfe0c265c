import { assert } from 'vitest';
import type { Role, Sandbox } from '../../apps/lab/sandboxes/driver';

/** A profile, a key with its secret and any token, or nobody. */
export type Caller = string | string[] | null;
/** The call is a service and a method of botocore's, such as `s3 list_buckets`. */
export type AwsCall = [caller: Caller, call: string, input?: object];

/** With the AWS CLI's own SDK, in one process, since the CLI takes a second to start. */
const ASK = `
import json, sys, awscli, botocore.session
from botocore import UNSIGNED
from botocore.config import Config
from botocore.exceptions import ClientError
loader = botocore.session.Session().get_component("data_loader")
answers = []
for caller, call, *given in json.load(sys.stdin):
    service, method = call.split()
    session = botocore.session.Session(profile=caller if isinstance(caller, str) else None)
    session.register_component("data_loader", loader)
    if isinstance(caller, list):
        session.set_credentials(*caller)
    config = Config(retries={"max_attempts": 1}, **({} if caller else {"signature_version": UNSIGNED}))
    try:
        client = session.create_client(service, "us-east-1", endpoint_url="http://127.0.0.1:4566", config=config)
        answers.append(json.dumps(getattr(client, method)(**(given[0] if given else {})), default=str))
    except ClientError as error:
        answers.append("{Code}: {Message}".format_map({"Message": "", **error.response["Error"]}))
print(json.dumps(answers))`;

/** Each answer is `Code: message`, or the reply as JSON. */
export async function askAws(
  sandbox: Sandbox,
  calls: AwsCall[],
  role: Role = 'workspace',
): Promise<string[]> {
  const { exitCode, stdout, stderr } = await sandbox.exec(role, ['python3', '-c', ASK], {
    stdin: JSON.stringify(calls),
    timeoutMs: 180_000,
  });
  assert(exitCode === 0, stderr);
  return JSON.parse(String(stdout)) as string[];
}
