// SPDX-License-Identifier: GPL-2.0 OR MIT
// Stands where TI's rpmsg would: it makes its node, takes its messages and raises the mailbox's interrupt.
#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/module.h>

#include "interrupt.h"

static int mailbox;

static ssize_t send(struct file* file, const char __user* bytes, size_t length, loff_t* place) {
  generic_handle_irq_safe(mailbox);
  return length;
}

static const struct file_operations operations = {.owner = THIS_MODULE, .write = send};
static struct miscdevice node = {.minor = MISC_DYNAMIC_MINOR, .name = "rpmsg0", .fops = &operations};

static int __init start(void) {
  mailbox = newInterrupt("mbox-c71-0");
  return mailbox < 0 ? mailbox : misc_register(&node);
}
module_init(start);
MODULE_LICENSE("Dual MIT/GPL");
