"""What the replies prove about a code, worked out as a person would, with no compiled solver."""
