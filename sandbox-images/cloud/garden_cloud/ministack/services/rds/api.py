from ..operations import Operations

api = Operations("rds")
