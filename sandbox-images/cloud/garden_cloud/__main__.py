from .aws.emulator import AwsEmulator
from .control import Control, serve_in_background
from .writes import WriteCounter

writes = WriteCounter()
aws = AwsEmulator(writes)
serve_in_background(Control(aws, writes))
aws.run()
