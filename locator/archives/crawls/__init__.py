"""Files that hold recorded responses: WARC, ARC, WACZ and HAR. They are listed, indexed and replayed."""
