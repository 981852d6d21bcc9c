"""The pages for finding, uploading and mending lists."""
