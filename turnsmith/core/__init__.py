"""The records, the domain declarations and the file formats that every other package builds on."""
