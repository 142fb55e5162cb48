/**
 * Runs in the sandbox, since HTTP clients cannot use a proxy on a Unix socket. It prints its port, and passes each
 * connection to the socket in its argument, or to the sandbox's own server if the request is for one. It decides
 * nothing about access. It is one process however many connect, in the Perl that every Debian has, and loads no
 * module, which would double its start-up.
 */
export const RELAY = String.raw`
my ($UNIX, $INET, $INET6, $STREAM, $DONTWAIT, $CHUNK, $MAX_CONNECTIONS) = (1, 2, 10, 1, 0x40, 65536, 64);
my $proxy = shift;
my %ends;
$0 = 'proxy-relay';
$SIG{PIPE} = 'IGNORE';

sub ipv4 { pack 'S n C4 x8', $INET, shift, 127, 0, 0, 1 }
sub ipv6 { pack 'S n x19 C x4', $INET6, shift, 1 }
sub add { $ends{fileno $_[0]} = { socket => $_[0], bytes => '' } }

sub dial {
  my ($address, $socket) = @_;
  socket($socket, unpack('S', $address), $STREAM, 0) && connect($socket, $address) ? $socket : undef;
}

sub route {
  my ($client) = @_;
  my ($head, $body) = split /(?<=\r\n)\r\n/, $client->{bytes}, 2;
  my ($method, $port, $rest) = $head =~ m{^(\S+) (?:http://)?(?:localhost|127\.0\.0\.1|\[::1\])(?::(\d+))?([/ ].*)}si;
  my $own = $method && (dial(ipv4($port || 80)) || dial(ipv6($port || 80)));
  my $socket = $own || dial(pack 'S Z108', $UNIX, $proxy) or return delete $ends{fileno $client->{socket}};
  my $server = add($socket);
  ($client->{peer}, $server->{peer}) = ($server, $client);
  return unless $own;
  return ($client->{bytes}, $server->{bytes}) = ($body, "HTTP/1.1 200 OK\r\n\r\n") if $method eq 'CONNECT';
  # The client's next request may be for another host, so this connection must not last.
  $rest =~ s/^(proxy-)?connection: *keep-alive\r\n//gim;
  $rest .= "Connection: close\r\n" unless $rest =~ /^connection:/im;
  $rest =~ s{^ }{/ };
  $client->{bytes} = "$method $rest\r\n$body";
}

sub receive {
  my ($end) = @_;
  sysread($end->{socket}, $end->{bytes}, $CHUNK, length $end->{bytes}) or $end->{ended} = 1;
  route($end) if !$end->{peer} && ($end->{ended} || $end->{bytes} =~ /\r\n\r\n/ || length $end->{bytes} > $CHUNK);
}

sub forward {
  my ($end) = @_;
  my $peer = $end->{peer};
  if (length $end->{bytes}) {
    my $sent = send($peer->{socket}, $end->{bytes}, $DONTWAIT);
    if (defined $sent) { substr($end->{bytes}, 0, $sent, '') } else { @$end{'bytes', 'ended'} = ('', 1) }
  }
  return if length $end->{bytes} || !$end->{ended};
  shutdown $peer->{socket}, 1;
  $end->{done} = 1;
  return unless $peer->{done};
  for ($end, $peer) { delete $ends{fileno $_->{socket}}; delete $_->{peer}; close $_->{socket} }
}

my $listener;
socket($listener, $INET, $STREAM, 0) && bind($listener, ipv4(0)) && listen($listener, 512) or die "$!\n";
print unpack('x2 n', getsockname $listener), "\n";
close STDOUT;

while (1) {
  my ($readable, $writable) = ('', '');
  my @open = grep { !$_->{done} } values %ends;
  my @sending = grep { $_->{peer} && (length $_->{bytes} || $_->{ended}) } @open;
  my @receiving = grep { !$_->{peer} || !(length $_->{bytes} || $_->{ended}) } @open;
  vec($readable, fileno $listener, 1) = keys %ends < 2 * $MAX_CONNECTIONS;
  vec($readable, fileno $_->{socket}, 1) = 1 for @receiving;
  vec($writable, fileno $_->{peer}{socket}, 1) = 1 for grep { length $_->{bytes} } @sending;
  my $wait = (grep { !length $_->{bytes} } @sending) ? 0 : undef;
  next if select($readable, $writable, undef, $wait) < 0;
  receive($_) for grep { vec $readable, fileno $_->{socket}, 1 } @receiving;
  forward($_) for grep { !length $_->{bytes} || vec $writable, fileno $_->{peer}{socket}, 1 } @sending;
  my $client;
  add($client) if vec($readable, fileno $listener, 1) && accept($client, $listener);
}`;
