// One pixel of a picture. Pictures are not marked, so this is only as much as a student's drawing code needs to build.
#pragma once

namespace cs225 {
struct HSLAPixel {
    double h, s, l, a;
    HSLAPixel() : HSLAPixel(0, 0, 1) {}
    HSLAPixel(double hue, double saturation, double light, double alpha = 1) : h(hue), s(saturation), l(light), a(alpha) {}
};
}
