"""Serves an AWS Query API from botocore's model of it.

MiniStack reads and writes these APIs by hand, and drops every setting that it does not name. Here a handler gets the
request as the AWS SDKs give it, and returns the answer likewise, so a setting that is stored is also read back.
"""
