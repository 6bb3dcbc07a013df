#include "systems/observer.h"

#include <stdlib.h>

void observer_release(Observer *observer) {
    free(observer->sightings);
    observer->sightings = NULL;
    observer->sighting_slots = 0;
}
