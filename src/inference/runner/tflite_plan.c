#include "tflite_plan.h"

#include "runner.h"

/// A graph for which the delegate has prepared: the main one, or the body of a loop or a branch.
typedef struct Subgraph {
  LiteContext* context;
  /// The interpreter takes its functions out of the context after preparing, but they go on working.
  LiteContext whilePreparing;
  /// New nodes are numbered upwards, so the delegate's partitions are those after the first and up to the second. The
  /// others belong to a default delegate, which runs on the CPU.
  int lastNodeBefore;
  int lastNodeAfter;
  struct Subgraph* next;
} Subgraph;

typedef struct {
  int index;
  LiteNode* node;
  LiteRegistration* registration;
  const LiteIntegers* replaced;  ///< NULL unless it is a partition.
  bool onNpu;
} PlannedNode;

typedef struct {
  PlannedNode planned;
  LiteInvoke* invoke;
  long long nanoseconds;
  bool wasRun;
} TimedNode;

static LiteDelegate originalDelegate;
static Subgraph* subgraphs;
static TimedNode* timedNodes;
static int timedNodeCount;

/// The result is valid only until the plan is asked for again.
static const LiteIntegers* planOf(const Subgraph* graph) {
  static const LiteIntegers kEmpty = {0};
  LiteIntegers* plan = NULL;
  return graph->whilePreparing.getExecutionPlan(graph->context, &plan) == kLiteOk ? plan : &kEmpty;
}

static int lastNodeOf(const Subgraph* graph) {
  const LiteIntegers* plan = planOf(graph);
  int last = -1;
  for (int at = 0; at < plan->size; ++at) {
    if (plan->data[at] > last) last = plan->data[at];
  }
  return last;
}

static PlannedNode nodeAt(const Subgraph* graph, int index) {
  PlannedNode planned = {.index = index};
  if (graph->whilePreparing.getNodeAndRegistration(graph->context, index, &planned.node, &planned.registration) !=
      kLiteOk)
    fail("reading the interpreter's plan", NULL);
  if (planned.registration->builtinCode == kLitePartitionCode && planned.node->builtinData != NULL) {
    planned.replaced = ((const LitePartition*)planned.node->builtinData)->replacedNodes;
    planned.onNpu = index > graph->lastNodeBefore && index <= graph->lastNodeAfter;
  }
  return planned;
}

/// A graph is prepared anew after an input has been resized.
static Subgraph* subgraphOf(LiteContext* context) {
  Subgraph** link = &subgraphs;
  while (*link != NULL && (*link)->context != context) link = &(*link)->next;
  if (*link == NULL) *link = allocateZeroed(1, sizeof(Subgraph));
  (*link)->context = context;
  return *link;
}

static LiteStatus prepareAndWatch(LiteContext* context, TfLiteDelegate* delegate) {
  Subgraph* graph = subgraphOf(context);
  graph->whilePreparing = *context;
  graph->lastNodeBefore = lastNodeOf(graph);
  const LiteStatus status = originalDelegate.prepare(context, delegate);
  graph->lastNodeAfter = lastNodeOf(graph);
  return status;
}

void watchDelegate(TfLiteDelegate* delegate) {
  LiteDelegate* fields = (LiteDelegate*)delegate;
  originalDelegate = *fields;
  if (fields->prepare != NULL) fields->prepare = prepareAndWatch;
}

/// Each graph has its tensors in one array, so a tensor belongs to the array that starts nearest below it.
static const Subgraph* subgraphWith(const TfLiteTensor* tensor) {
  const Subgraph* owner = NULL;
  uintptr_t nearest = 0;
  for (const Subgraph* graph = subgraphs; graph != NULL; graph = graph->next) {
    const uintptr_t start = (uintptr_t)graph->context->tensors;
    if (start > (uintptr_t)tensor || start <= nearest) continue;
    owner = graph;
    nearest = start;
  }
  return owner;
}

/// The line has the number of operators, that of the delegate's partitions, and then each operator in those.
static void reportSubgraph(const char* kind, const Subgraph* graph) {
  const LiteIntegers* plan = planOf(graph);
  int operators = 0;
  int partitions = 0;
  for (int at = 0; at < plan->size; ++at) {
    const PlannedNode planned = nodeAt(graph, plan->data[at]);
    operators += planned.replaced == NULL ? 1 : planned.replaced->size;
    partitions += planned.onNpu;
  }
  report("%s %d %d", kind, operators, partitions);
  for (int at = 0; at < plan->size; ++at) {
    const PlannedNode planned = nodeAt(graph, plan->data[at]);
    for (int each = 0; planned.onNpu && each < planned.replaced->size; ++each)
      report(" %d", planned.replaced->data[each]);
  }
  report("\n");
}

void reportPlan(const TfLiteTensor* ofMainGraph) {
  const Subgraph* mainGraph = subgraphWith(ofMainGraph);
  if (mainGraph == NULL) return;
  reportSubgraph("plan", mainGraph);
  for (const Subgraph* graph = subgraphs; graph != NULL; graph = graph->next) {
    if (graph != mainGraph) reportSubgraph("body", graph);
  }
}

static LiteStatus invokeAndTime(LiteContext* context, LiteNode* node) {
  // The nodes run in the order of the plan, so the search ends at its first step.
  static int next;
  for (int tried = 0; tried < timedNodeCount; ++tried) {
    TimedNode* timed = &timedNodes[next];
    if (++next == timedNodeCount) next = 0;
    if (timed->planned.node != node) continue;
    const long long start = nanosecondsNow();
    const LiteStatus status = timed->invoke(context, node);
    timed->nanoseconds += nanosecondsNow() - start;
    timed->wasRun = true;
    return status;
  }
  return kLiteError;
}

/// A default delegate's partition of one operator is as good as that operator.
static int operatorOf(const PlannedNode* planned) {
  if (planned->replaced == NULL) return planned->index;
  return !planned->onNpu && planned->replaced->size == 1 ? planned->replaced->data[0] : -1;
}

void measureNodes(const TfLiteTensor* ofMainGraph, const Runtime* runtime) {
  const Subgraph* graph = subgraphWith(ofMainGraph);
  if (graph == NULL) return;
  const LiteIntegers* plan = planOf(graph);
  timedNodeCount = plan->size;
  timedNodes = allocateZeroed(timedNodeCount, sizeof(TimedNode));
  for (int at = 0; at < timedNodeCount; ++at) {
    TimedNode* timed = &timedNodes[at];
    timed->planned = nodeAt(graph, plan->data[at]);
    timed->invoke = timed->planned.registration->invoke;
    if (timed->invoke != NULL) timed->planned.registration->invoke = invokeAndTime;
  }
  const int runs = runForCosts(runtime);
  // A kernel of the opaque kind is called in another way. Costs that leave it out would mislead.
  bool complete = true;
  for (int at = 0; at < timedNodeCount; ++at) {
    timedNodes[at].planned.registration->invoke = timedNodes[at].invoke;
    complete = complete && timedNodes[at].wasRun;
  }
  for (int at = 0; complete && at < timedNodeCount; ++at) {
    const TimedNode* timed = &timedNodes[at];
    report("cost %d %d %lld %d\n", timed->planned.onNpu, operatorOf(&timed->planned), timed->nanoseconds, runs);
  }
}
