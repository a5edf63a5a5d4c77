class Zone {
    String name
    int days
    String label() { "$name ($days days)" }
}

def regions = [TX: 'South', FL: 'South', OK: 'South', MA: 'East', NY: 'East', CA: 'West', OR: 'West', CO: 'West']
def days = [South: 2, East: 3, West: 4]
def region = regions.get(data['State'], 'Other')
data['Zone'] = new Zone(name: region, days: days[region] ?: 7).label()
