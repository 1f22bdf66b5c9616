"""Pure functions that return Plotly figures."""
