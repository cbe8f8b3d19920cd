"""The Streamlit app's shell and shared widgets."""
