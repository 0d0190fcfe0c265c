from .aws.emulator import AwsEmulator
from .azure import server
from .azure.stand_in import AzureStandIn
from .control import Control, serve_in_background
from .writes import WriteCounter

writes = WriteCounter()
aws = AwsEmulator(writes)
azure = AzureStandIn(writes)
server.serve_in_background(azure)
serve_in_background(Control(aws, azure, writes))
aws.run()
