"""OpenDocument text, as LibreOffice Writer saves it."""
