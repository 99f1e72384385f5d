// SPDX-License-Identifier: GPL-2.0 OR MIT
// Stands where Qualcomm's compute DSP, its remoteproc driver and GLINK would, so that the kernel's real FastRPC driver
// can run. While the DSP runs it offers the channel to which that driver binds, and answers each message with success.
#include <linux/module.h>
#include <linux/of.h>
#include <linux/platform_device.h>
#include <linux/remoteproc.h>
#include <linux/rpmsg.h>
#include <linux/slab.h>

#include "interrupt.h"

// The kernel's headers leave out the two tables that a transport fills in. These have the layout that
// drivers/rpmsg/rpmsg_internal.h gives them in Linux 6.12, and name only the entries that FastRPC needs.
struct ChannelOperations {
  void* before[2];
  struct rpmsg_endpoint* (*open)(struct rpmsg_device*, rpmsg_rx_cb_t, void*, struct rpmsg_channel_info);
  void* after[2];
};

struct EndpointOperations {
  void (*close)(struct rpmsg_endpoint*);
  int (*send)(struct rpmsg_endpoint*, void*, int);
  void* after[8];
};

// This is how a message of drivers/misc/fastrpc.c begins, and what that driver expects in return.
struct Request {
  u32 process, thread;
  u64 ticket;
};

struct Answer {
  u64 ticket;
  s32 status;
};

static int glink;
static struct device* edge;
static struct rpmsg_device* channel;

static int answer(struct rpmsg_endpoint* endpoint, void* message, int length) {
  const struct Request* request = message;
  if (length < sizeof *request) return -EINVAL;
  struct Answer success = {.ticket = request->ticket};
  generic_handle_irq_safe(glink);
  return endpoint->cb(endpoint->rpdev, &success, sizeof success, endpoint->priv, RPMSG_ADDR_ANY);
}

static void closeEndpoint(struct rpmsg_endpoint* endpoint) { kfree(endpoint); }
static const struct EndpointOperations endpointOperations = {.close = closeEndpoint, .send = answer};

static struct rpmsg_endpoint* openEndpoint(struct rpmsg_device* owner, rpmsg_rx_cb_t receive, void* context,
                                           struct rpmsg_channel_info unused) {
  const struct rpmsg_endpoint endpoint = {
      .rpdev = owner, .cb = receive, .priv = context, .addr = RPMSG_ADDR_ANY, .ops = (const void*)&endpointOperations};
  return kmemdup(&endpoint, sizeof endpoint, GFP_KERNEL);
}

static const struct ChannelOperations channelOperations = {.open = openEndpoint};

static void freeChannel(struct device* device) {
  of_node_put(device->of_node);
  kfree(container_of(device, struct rpmsg_device, dev));
}

static int start(struct rproc* unused) {
  channel = kzalloc(sizeof *channel, GFP_KERNEL);
  if (!channel) return -ENOMEM;
  strscpy(channel->id.name, "fastrpcglink-apps-dsp");
  channel->src = channel->dst = RPMSG_ADDR_ANY;
  channel->ops = (const void*)&channelOperations;
  channel->dev.parent = edge;
  channel->dev.of_node = of_get_child_by_name(edge->of_node, "fastrpc");
  channel->dev.release = freeChannel;
  return rpmsg_register_device(channel);
}

static int stop(struct rproc* unused) {
  device_unregister(&channel->dev);
  return 0;
}

static int load(struct rproc* unused, const struct firmware* image) { return 0; }
static const struct rproc_ops processorOperations = {.start = start, .stop = stop, .load = load};

static void freeEdge(struct device* device) {
  of_node_put(device->of_node);
  kfree(device);
}

// FastRPC's lines in the kernel's log carry this device's name, and the rules tell the DSPs apart by it.
static int addEdge(struct device* dsp) {
  edge = kzalloc(sizeof *edge, GFP_KERNEL);
  if (!edge) return -ENOMEM;
  edge->parent = dsp;
  edge->of_node = of_get_child_by_name(dsp->of_node, "glink-edge");
  edge->release = freeEdge;
  return dev_set_name(edge, "%s:glink-edge", dev_name(dsp)) ?: device_register(edge);
}

static int probe(struct platform_device* device) {
  const char* firmware;
  if (of_property_read_string(device->dev.of_node, "firmware-name", &firmware) != 0) return -EINVAL;
  struct rproc* processor = devm_rproc_alloc(&device->dev, "cdsp", &processorOperations, firmware, 0);
  if (!processor) return -ENOMEM;
  glink = newInterrupt("glink-smem");
  if (glink < 0) return glink;
  // The core would boot it in the background, and a test could then start before the channel exists.
  processor->auto_boot = false;
  const int status = addEdge(&device->dev) ?: devm_rproc_add(&device->dev, processor);
  // Without its firmware the DSP stays offline and the driver stays bound, as on a board.
  if (status == 0) rproc_boot(processor);
  return status;
}

static const struct of_device_id nodes[] = {{.compatible = "qcom,sc7280-cdsp-pas"}, {}};
MODULE_DEVICE_TABLE(of, nodes);
// Nothing here undoes the probe, so the driver can be neither unbound nor unloaded.
static struct platform_driver dsp = {
    .probe = probe, .driver = {.name = "qcom_q6v5_pas", .of_match_table = nodes, .suppress_bind_attrs = true}};
builtin_platform_driver(dsp);
MODULE_LICENSE("Dual MIT/GPL");
