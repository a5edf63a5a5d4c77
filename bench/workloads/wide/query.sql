SELECT *, Sensor1::INTEGER * 2 + Sensor250::INTEGER - Sensor499::INTEGER AS Sum FROM input
