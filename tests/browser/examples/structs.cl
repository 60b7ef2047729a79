typedef enum { KEEP, SCALE } Mode;

typedef struct {
  float gain;
  int offset;
  Mode mode;
  union {
    float real;
    int whole;
  } bits;
} Settings;

struct body {
  char tag;
  float3 at;
  double mass;
  struct {
    short steps;
  } history[2];
};

kernel void move(global struct body* bodies, Settings how) {
  global struct body* body = bodies + get_global_id(0);
  body->mass = body->mass * how.gain + how.offset;
  if (how.mode == SCALE) body->at *= how.gain;
  body->history[1].steps = get_global_id(0);
}
