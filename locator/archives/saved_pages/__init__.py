"""Files and folders that hold one page: HTML, MHTML, and the folder of `locate capture`."""
