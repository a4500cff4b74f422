"""Hot and Cold: find a number by its temperature."""
