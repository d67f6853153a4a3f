"""A backup is a zip of JSON: a manifest with the keys, and a line for each row of each table.

Rows are read and written through the models as the applied migrations left them. So a backup is
the same from either database, takes in any new model, and opens in any later release.
"""
