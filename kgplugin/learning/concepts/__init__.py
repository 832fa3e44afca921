"""Sorting terms into core concepts (Huang, Harzallah, Guillet and Xu 2021), and a default that goes further."""
