"""Bytes to pages or text: pictures, multi-page TIFFs and PDFs."""
